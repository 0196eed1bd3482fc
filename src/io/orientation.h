#pragma once

#include <cstdint>
#include <span>

#include "twinbit/array.h"

namespace twinbit::detail {

constexpr int kUpright = 1;

/// The orientation tag of an EXIF block, with or without its "Exif" prefix. A block that has none,
/// or is damaged, is upright.
int exif_orientation(std::span<const uint8_t> exif);

/// A picture as it is meant to be seen. An orientation outside 2 to 8 leaves it as it is.
AnyArray turn_upright(const AnyArray& picture, int orientation);

}  // namespace twinbit::detail
