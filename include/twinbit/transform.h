#pragma once

#include <array>

namespace twinbit {

/// Scales, then rotates, then moves.
struct Transform {
  std::array<float, 3> position{};
  std::array<float, 4> rotation{0, 0, 0, 1};  ///< A quaternion (x, y, z, w), of any length but 0.
  std::array<float, 3> scale{1, 1, 1};
};

/// The top three rows of an affine matrix. The last column is the position.
using Matrix3x4 = std::array<std::array<float, 4>, 3>;

inline constexpr Matrix3x4 kIdentityMatrix{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

}  // namespace twinbit
