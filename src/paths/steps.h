// The lengths of steps, which every path shares.
#pragma once

#include <cstdint>

namespace twinbit::detail {

// A step is as long as one of these times the sum of its two cells' costs. Their ratio is within
// 1.1e-8 of sqrt(2). A step is under 2^30, and a path has under 2^28, so a distance is under 2^58.
inline constexpr uint32_t kStraight = 5741;
inline constexpr uint32_t kDiagonal = 8119;

/// `kGridSteps` has the diagonal ones first.
inline constexpr int kDiagonals = 4;
inline constexpr int kDirections = 8;

}  // namespace twinbit::detail
