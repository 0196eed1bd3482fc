// The little geometry that planning does in doubles, and its way into the tables.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/portable_math.h"
#include "crowd/formulas/scalars.h"
#include "twinbit/rig.h"

namespace twinbit::detail::posing {

using Doubles = std::array<double, 4>;

inline constexpr double kTicksPerSecond = 0x1p32;

inline int64_t ticks_of(double seconds) {
  return std::llround(seconds * kTicksPerSecond);
}

/// The nearest float to the nearest multiple of `quantum`, and never -0.
inline float quantised(double value, double quantum) {
  return static_cast<float>(std::round(value / quantum) * quantum + 0.0);
}

inline float as_weight(double weight) {
  return quantised(weight, 0x1p-24);
}

inline Quad as_quad(const Doubles& a, double quantum = 0x1p-40) {
  return {quantised(a[0], quantum), quantised(a[1], quantum), quantised(a[2], quantum),
          quantised(a[3], quantum)};
}

inline Triple as_triple(const Doubles& a) {
  const Quad quad = as_quad(a);
  return snapped(Triple{quad.x, quad.y, quad.z});
}

inline Doubles unit(const Doubles& a) {
  const double length = std::sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2] + a[3] * a[3]);
  return {a[0] / length, a[1] / length, a[2] / length, a[3] / length};
}

inline Quad as_rotation(const Doubles& q) {
  return snapped(as_quad(unit(q), 0x1p-31));
}

inline Doubles doubles_of(const Quad& a) {
  return {a.x, a.y, a.z, a.w};
}

inline Doubles doubles_of(const Triple& a) {
  return {a.x, a.y, a.z, 0};
}

inline Doubles inverse_of(const Doubles& q) {
  return {-q[0], -q[1], -q[2], q[3]};
}

inline Doubles times(const Doubles& a, const Doubles& b) {
  return {(a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]),
          (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]),
          (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]),
          (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2])};
}

inline double largest_part(const Doubles& a) {
  return std::max({std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])});
}

inline Doubles plus(const Doubles& a, double factor, const Doubles& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2], a[3] + factor * b[3]};
}

inline Doubles exact_half_turn(const Doubles& from, const Doubles& to) {
  const Doubles way = times(inverse_of(from), to);
  const double sine = std::sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
  if (sine == 0) return {};
  const double angle = 2 * std::numbers::pi * portable::atan2_turns(sine, std::abs(way[3]));
  return plus({}, (way[3] < 0 ? -angle : angle) / sine, way);
}

inline Pose pose_of(const Transform& transform) {
  const auto& [position, q, scale] = transform;
  return {as_rotation({q[0], q[1], q[2], q[3]}), as_triple({position[0], position[1], position[2]}),
          as_triple({scale[0], scale[1], scale[2]})};
}

inline Transform transform_of(const Pose& pose) {
  const auto& [q, position, scale] = pose;
  return {{position.x, position.y, position.z}, {q.x, q.y, q.z, q.w}, {scale.x, scale.y, scale.z}};
}

/// To within what exporters round away.
inline bool is_uniform(const Triple& scale) {
  const float tolerance = 2e-5F * std::abs(scale.x);
  return std::abs(scale.y - scale.x) <= tolerance && std::abs(scale.z - scale.x) <= tolerance;
}

}  // namespace twinbit::detail::posing
