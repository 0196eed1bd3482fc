#pragma once

#include "text/font_data.h"

namespace twinbit::detail {

/// Lengths are in `kFontUnits`, from the left end of the baseline, with y downwards.
struct ShapedLine {
  struct Glyph {
    int face;
    uint32_t number;  ///< 0 stands for a missing character.
    char32_t character;
    int64_t x;
    int64_t y;
  };

  std::vector<Glyph> glyphs;
  int64_t width = 0;
  bool is_right_to_left = false;
};

/// `line` has no line ends.
ShapedLine shape_line(Faces& faces, std::u32string_view line);

}  // namespace twinbit::detail
