// What every path of the box blur of floats shares. reference/float_box.cc is the definition.
#pragma once

#include "image/plans.h"

namespace twinbit::detail {

/// Samples are summed times this, so that 2^39 of the largest do not overflow. It is the least that
/// leaves settled samples as multiples of 2^-126, so no sum of them is subnormal.
inline constexpr float kTermScale = 0x1p-39f;

/// How far a window is summed to each side. Further out it is past both ends, wherever it stands.
inline int reach_of(const BoxAxis& axis) {
  return std::min(axis.radius, axis.size - 1);
}

/// How many more copies of both end samples a window holds, beyond its reach.
inline float copies_beyond(const BoxAxis& axis) {
  return axis.border == Border::replicate ? static_cast<float>(axis.radius - reach_of(axis)) : 0;
}

/// What the sum at a spot is divided by, from each axis's `count`.
inline float divisor_of(int x_count, int y_count, int z_count) {
  const float across = static_cast<float>(y_count) * static_cast<float>(z_count);
  return static_cast<float>(x_count) * across * kTermScale;
}

}  // namespace twinbit::detail
