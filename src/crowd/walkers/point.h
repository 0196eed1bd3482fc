// Places and directions on level ground. As complex numbers x + iz, a product is a turn.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/portable_math.h"

namespace twinbit::detail::walking {

struct Point {
  double x = 0, z = 0;
};

inline Point operator+(Point a, Point b) {
  return {a.x + b.x, a.z + b.z};
}
inline Point operator-(Point a, Point b) {
  return {a.x - b.x, a.z - b.z};
}
inline Point operator*(Point a, double b) {
  return {a.x * b, a.z * b};
}
inline Point turned(Point a, Point by) {
  return {a.x * by.x - a.z * by.z, a.x * by.z + a.z * by.x};
}
inline double dot(Point a, Point b) {
  return a.x * b.x + a.z * b.z;
}
inline double cross(Point a, Point b) {
  return a.x * b.z - a.z * b.x;
}
inline double length(Point a) {
  return std::sqrt(dot(a, a));
}

/// Angles are in turns, from +x towards +z. This is good to 1e-11, which is all that a leg needs,
/// and is several times faster than `portable`'s sine and cosine.
inline Point direction_at(double angle) {
  const auto quarters = static_cast<int64_t>(4 * angle + std::copysign(0.5, angle));
  const double radians = (4 * angle - static_cast<double>(quarters)) * (std::numbers::pi / 2);
  const double square = radians * radians;
  const auto series = [&](const std::array<double, 6>& terms) {
    const double fourth = square * square;
    return terms[0] + terms[1] * square +
           fourth * (terms[2] + terms[3] * square + fourth * (terms[4] + terms[5] * square));
  };
  static constexpr std::array<Point, 4> kQuarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return turned(
      {1 - square * series({1. / 2, -1. / 24, 1. / 720, -1. / 40'320, 1. / 3'628'800,
                            -1. / 479'001'600}),
       radians * series({1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362'880, -1. / 39'916'800})},
      kQuarters[quarters & 3]);
}

inline double angle_of(Point a) {
  return portable::atan2_turns(a.z, a.x);
}

}  // namespace twinbit::detail::walking
