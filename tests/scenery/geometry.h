#pragma once

#include "scenery/kit/space.h"
#include "twinbit/assembly.h"

namespace twinbit::test {

using detail::scenic::Vector;

inline Vector vector_of(const std::array<float, 3>& a) {
  return {a[0], a[1], a[2]};
}

inline Vector placed(const Matrix3x4& matrix, const std::array<float, 3>& point) {
  const auto row = [&](const std::array<float, 4>& a) {
    return dot({a[0], a[1], a[2]}, vector_of(point)) + a[3];
  };
  return {row(matrix[0]), row(matrix[1]), row(matrix[2])};
}

inline int64_t triangle_count(const Assembly& assembly) {
  int64_t count = 0;
  for (const Part& part : assembly.parts) {
    for (const Surface& surface : assembly.shapes.at(part.shape).surfaces) {
      count += std::ssize(surface.triangles);
    }
  }
  return count;
}

}  // namespace twinbit::test
