#pragma once

#include <optional>

#include "crowd/plan/doubles.h"

namespace twinbit::detail::posing {

/// Any affine matrix is a pose after a rotation. Only one that shears needs the rotation.
struct Factors {
  Pose outer;
  std::optional<Quad> inner;
};

Factors factors_of(const Matrix3x4& matrix);

/// None if it shears by more than the rounding of a matrix that was once text.
std::optional<Pose> nearest_pose(const Matrix3x4& matrix);

}  // namespace twinbit::detail::posing
