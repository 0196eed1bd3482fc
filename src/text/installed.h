// The machine's fonts, as Fontconfig ranks them.
#pragma once

#include <fontconfig/fontconfig.h>

#include "io/owned.h"
#include "twinbit/text.h"

namespace twinbit::detail {

/// Those that have plain outlines, the nearest to a pattern first.
class InstalledFonts {
 public:
  /// Throws if `pattern` is none of Fontconfig's.
  explicit InstalledFonts(const std::string& pattern);
  /// A pattern for a family, whose name may hold anything.
  static std::string pattern_for(std::string_view family);

  int count() const { return static_cast<int>(fonts_.size()); }
  FontName at(int rank) const;
  bool has(int rank, char32_t character) const;
  /// The rank of the font that the pattern names. Throws if there is only a substitute.
  int named() const;

 private:
  std::string family_;
  Owned<FcConfig, FcConfigDestroy> config_;
  Owned<FcFontSet, FcFontSetDestroy> sorted_;
  std::vector<FcPattern*> fonts_;
  std::vector<FcCharSet*> characters_;
};

}  // namespace twinbit::detail
