// Points, frames and colours for modelling. Their arithmetic gives the same bits on every machine.
#pragma once

#include <cmath>

#include "core/portable_math.h"
#include "core/vector3.h"
#include "twinbit/material.h"

namespace twinbit::detail::scenic {

using namespace vector3;

inline Vector up(double height) {
  return {0, height, 0};
}

template <class T>
T mix(T from, T to, double share) {
  return from + (to - from) * share;
}

/// How far `value` has come from `from` to `to`, held between 0 and 1.
inline double ramp(double value, double from, double to) {
  const double share = (value - from) / (to - from);
  return share < 0 ? 0 : share > 1 ? 1 : share;
}

inline double smooth_ramp(double value, double from, double to) {
  const double share = ramp(value, from, to);
  return share * share * (3 - 2 * share);
}

/// The level direction so many degrees from +x towards +z.
inline Vector heading(double degrees) {
  return {portable::cos_turns(degrees / 360), 0, portable::sin_turns(degrees / 360)};
}

/// An affine map, as where it takes the origin and the axes.
struct Frame {
  Vector origin;
  Vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  Vector along(Vector a) const { return x * a.x + y * a.y + z * a.z; }
  Vector operator()(Vector a) const { return origin + along(a); }
  Frame operator*(const Frame& inner) const {
    return {(*this)(inner.origin), along(inner.x), along(inner.y), along(inner.z)};
  }
  Frame scaled(Vector by) const { return {origin, x * by.x, y * by.y, z * by.z}; }
  bool mirrors() const { return dot(cross(x, y), z) < 0; }
};

/// Upright, with its x on a heading.
inline Frame at(Vector origin, double degrees = 0) {
  const Vector x = heading(degrees);
  return {origin, x, up(1), {-x.z, 0, x.x}};
}

/// Takes the cube of 1 m about the origin to the box between two opposite corners.
inline Frame filling(Vector corner, Vector opposite) {
  const Vector size = opposite - corner;
  return Frame{mix(corner, opposite, 0.5)}.scaled(
      {std::abs(size.x), std::abs(size.y), std::abs(size.z)});
}

/// Takes that cube to a bar along its y, from one point to another. Its `width` is level.
inline Frame spanning(Vector from, Vector to, double width, double depth) {
  const Vector course = to - from;
  const bool is_upright = std::abs(course.x) + std::abs(course.z) < 1e-9;
  const Vector side = is_upright ? Vector{1, 0, 0} : unit(cross(course, up(1)));
  return {mix(from, to, 0.5), side * width, course, unit(cross(side, course)) * depth};
}

/// From 0xRRGGBB in sRGB, by a cubic that is near enough to its curve for picking paint.
constexpr Color rgb(uint32_t code) {
  Color color{};
  for (int channel = 0; channel < 3; ++channel) {
    const double coded = ((code >> (16 - 8 * channel)) & 255) / 255.;
    color[channel] = static_cast<float>(coded * (0.012 + coded * (0.683 + coded * 0.305)));
  }
  return color;
}

inline Color shaded(Color color, double by) {
  return floats(Vector{color[0], color[1], color[2]} * by);
}

inline Color blend(Color from, Color to, double share) {
  return floats(mix(Vector{from[0], from[1], from[2]}, Vector{to[0], to[1], to[2]}, share));
}

}  // namespace twinbit::detail::scenic
