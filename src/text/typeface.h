// One face of one file, as FreeType and HarfBuzz have it. It is for one thread at a time.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include "io/owned.h"
#include "twinbit/text.h"

namespace twinbit::detail {

/// FreeType and HarfBuzz count lengths in these parts of a pixel.
inline constexpr int kFontUnits = 64;

class Typeface {
 public:
  struct Glyph {
    Outline outline;
    double advance = 0;
  };

  Typeface(const std::filesystem::path& file, int face);

  const FontName& name() const { return name_; }
  std::string family() const { return face_->family_name != nullptr ? face_->family_name : ""; }
  bool is_bold() const { return (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0; }
  bool is_italic() const { return (face_->style_flags & FT_STYLE_FLAG_ITALIC) != 0; }
  /// A table that fails its checksum, or nothing. Some sound fonts have stale sums.
  const std::string& unsound_table() const { return unsound_table_; }
  /// 0 if it has none.
  uint32_t glyph_of(char32_t character) const { return FT_Get_Char_Index(face_.get(), character); }

  /// In `kFontUnits`. The rest is of that size.
  void set_size(int size);
  LineMetrics metrics() const;
  Glyph load(uint32_t glyph);
  hb_font_t* shaper() const { return shaper_.get(); }

 private:
  void open(int face);

  FontName name_;
  std::string bytes_;
  std::string unsound_table_;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec_, FT_Done_Face> face_;
  Owned<hb_font_t, hb_font_destroy> shaper_;
  int size_ = 0;
};

}  // namespace twinbit::detail
