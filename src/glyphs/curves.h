// From an outline's floats to the integer curves that are drawn.
#pragma once

#include "glyphs/records.h"
#include "twinbit/glyphs.h"

namespace twinbit::detail::glyphs {

/// Checks outline number `index`, and returns its box, with `x` and `y` as `left` and `top`.
GlyphBox box_of(const Outline& outline, size_t index);

/// Adds the curves of a checked outline, moved to `box`. They wind so that its area is positive.
void append_curves(const Outline& outline, const GlyphBox& box, int sample_bits,
                   std::vector<Curve>& curves);

}  // namespace twinbit::detail::glyphs
