// Places and directions on level ground. As complex numbers x + iz, a product is a turn.
#pragma once

#include <cmath>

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

/// Angles are in turns, from +x towards +z.
inline Point direction_at(double angle) {
  return {portable::cos_turns(angle), portable::sin_turns(angle)};
}
inline double angle_of(Point a) {
  return portable::atan2_turns(a.z, a.x);
}

}  // namespace twinbit::detail::walking
