// Points and directions on the host, with the same bits on every machine.
#pragma once

#include <array>
#include <cmath>

namespace twinbit::detail::vector3 {

struct Vector {
  double x = 0, y = 0, z = 0;
};

inline Vector vector_of(const std::array<double, 3>& a) {
  return {a[0], a[1], a[2]};
}
inline std::array<double, 3> array_of(const Vector& a) {
  return {a.x, a.y, a.z};
}
inline std::array<float, 3> floats(const Vector& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

inline Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vector operator*(const Vector& a, double b) {
  return {a.x * b, a.y * b, a.z * b};
}
inline Vector operator/(const Vector& a, double b) {
  return {a.x / b, a.y / b, a.z / b};
}
/// Component by component.
inline Vector operator*(const Vector& a, const Vector& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Vector operator/(const Vector& a, const Vector& b) {
  return {a.x / b.x, a.y / b.y, a.z / b.z};
}
inline Vector& operator+=(Vector& a, const Vector& b) {
  return a = a + b;
}

inline double dot(const Vector& a, const Vector& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vector& a) {
  return std::sqrt(dot(a, a));
}
inline Vector unit(const Vector& a) {
  return a * (1 / length(a));
}

}  // namespace twinbit::detail::vector3
