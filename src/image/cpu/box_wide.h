#pragma once

#include "image/plans.h"

namespace twinbit::detail {

/// Box blur with 64-bit running sums, for windows too large for the lanes: radii in the tens of
/// thousands, or above 511 with 16-bit alpha.
void wide_box(Queue& queue, const Box& box, const Job& job);

}  // namespace twinbit::detail
