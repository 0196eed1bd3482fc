#pragma once

#include "image/plans.h"

namespace twinbit::detail {

/// Box blur with 64-bit running sums, for terms and windows too large for 32-bit lanes: 16-bit
/// alpha, and radii in the tens of thousands.
void wide_box(Queue& queue, const Box& box, const Job& job);

}  // namespace twinbit::detail
