// Vectors, boxes and affine matrices of doubles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/portable_math.h"
#include "twinbit/transform.h"

namespace twinbit::detail::world {

using Vector = std::array<double, 3>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline Vector vector_of(const std::array<float, 3>& a) {
  return {a[0], a[1], a[2]};
}
inline Vector operator+(const Vector& a, const Vector& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vector operator-(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vector operator*(const Vector& a, double b) {
  return {a[0] * b, a[1] * b, a[2] * b};
}
inline double dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline double length(const Vector& a) {
  return std::sqrt(dot(a, a));
}
inline Vector unit(const Vector& a) {
  return a * (1 / length(a));
}

inline double sine(double degrees) {
  return portable::sin_turns(degrees / 360);
}
inline double cosine(double degrees) {
  return portable::cos_turns(degrees / 360);
}
inline double tangent(double degrees) {
  return sine(degrees) / cosine(degrees);
}

/// By the right-hand rule, about an axis of unit length.
inline Vector rotated(const Vector& a, const Vector& axis, double degrees) {
  const Vector along = axis * dot(axis, a);
  return along + (a - along) * cosine(degrees) + cross(axis, a) * sine(degrees);
}

struct Box {
  Vector least{kInfinity, kInfinity, kInfinity};
  Vector most{-kInfinity, -kInfinity, -kInfinity};

  bool empty() const { return least[0] > most[0]; }
  Vector middle() const { return (least + most) * 0.5; }
  Vector size() const { return most - least; }
  void add(const Vector& point) { add(Box{point, point}); }
  void add(const Box& other) {
    for (int axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], other.least[axis]);
      most[axis] = std::max(most[axis], other.most[axis]);
    }
  }
};

struct Affine {
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector origin{};

  Vector way(const Vector& a) const { return axes[0] * a[0] + axes[1] * a[1] + axes[2] * a[2]; }
  Vector point(const Vector& a) const { return way(a) + origin; }
  Affine after(const Affine& first) const {
    return {{way(first.axes[0]), way(first.axes[1]), way(first.axes[2])}, point(first.origin)};
  }
  Box around(const Box& box) const {
    if (box.empty()) return box;
    const Vector half = box.size() * 0.5;
    Vector reach{};
    for (int row = 0; row < 3; ++row) {
      for (int axis = 0; axis < 3; ++axis) reach[row] += std::abs(axes[axis][row]) * half[axis];
    }
    const Vector middle = point(box.middle());
    return {middle - reach, middle + reach};
  }
};

inline Affine affine_of(const Matrix3x4& rows) {
  const auto column = [&](int at) { return Vector{rows[0][at], rows[1][at], rows[2][at]}; };
  return {{column(0), column(1), column(2)}, column(3)};
}

inline Affine affine_of(const std::array<double, 12>& rows) {
  const auto column = [&](int at) { return Vector{rows[at], rows[4 + at], rows[8 + at]}; };
  return {{column(0), column(1), column(2)}, column(3)};
}

}  // namespace twinbit::detail::world
