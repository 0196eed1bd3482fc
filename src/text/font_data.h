#pragma once

#include <map>
#include <mutex>

#include "text/installed.h"
#include "text/typeface.h"

namespace twinbit::detail {

/// What a `Font` is a handle to. Hold `mutex` for all but the first face's name.
class FontData {
 public:
  FontData(const std::filesystem::path& file, int face) : first(file, face) {}

  /// The best installed font that has `character`, or null.
  Typeface* fall_back_for(char32_t character);

  Typeface first;
  std::mutex mutex;

 private:
  std::unique_ptr<InstalledFonts> installed_;
  std::map<int, std::unique_ptr<Typeface>> opened_;  // By rank. One that is damaged is null.
};

/// The faces of one piece of work, at its size. The font is locked while it lives.
class Faces {
 public:
  Faces(const Font& font, const TextOptions& options);

  /// Faces are numbered from 0, the font's own, as they come to serve.
  Typeface& operator[](int number) const { return *used_[number]; }
  /// The first that has `character`, or else `otherwise`.
  int choose(char32_t character, int otherwise);
  std::vector<FontName> names() const;
  bool falls_back() const { return falls_back_; }

 private:
  FontData& font_;
  std::lock_guard<std::mutex> lock_;
  bool falls_back_;
  int size_;
  std::vector<Typeface*> used_;
};

}  // namespace twinbit::detail
