#pragma once

#include <array>
#include <cmath>

#include "io/mesh/point.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

/// Of glTF's 4x4 matrix, in which a column follows a column.
inline Matrix3x4 top_rows_of(const float* matrix) {
  Matrix3x4 rows{};
  for (int index = 0; index < 12; ++index) {
    rows[index % 3][index / 3] = matrix[index / 3 * 4 + index % 3];
  }
  return rows;
}

/// An affine map: the images of the three axes, and then of the origin.
struct NodeTransform {
  std::array<MeshPoint, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

  /// From glTF's 4x4 matrix, in which a column follows a column.
  static NodeTransform from_matrix(const double* matrix) {
    NodeTransform result;
    for (int index = 0; index < 12; ++index) {
      result.columns[index / 3][index % 3] = matrix[index / 3 * 4 + index % 3];
    }
    return result;
  }

  static NodeTransform from_rows(const Matrix3x4& rows) {
    NodeTransform result;
    for (int index = 0; index < 12; ++index) {
      result.columns[index / 3][index % 3] = rows[index % 3][index / 3];
    }
    return result;
  }

  /// Scales, rotates by a quaternion (x, y, z, w), and then moves.
  static NodeTransform from_parts(const MeshPoint& translation,
                                  const std::array<double, 4>& rotation, const MeshPoint& scale) {
    // Dividing by the squared length keeps a rounded quaternion from stretching the mesh.
    const auto [x, y, z, w] = rotation;
    const double length_squared = x * x + y * y + z * z + w * w;
    const double s = length_squared > 0 ? 2 / length_squared : 0;
    NodeTransform result{{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                           translation}}};
    for (int axis = 0; axis < 3; ++axis) {
      for (double& entry : result.columns[axis]) entry *= scale[axis];
    }
    return result;
  }

  /// NaN is not.
  bool is_within(double limit) const {
    for (int index = 0; index < 12; ++index) {
      if (!(std::abs(columns[index / 3][index % 3]) <= limit)) return false;
    }
    return true;
  }

  /// Its numbers must fit floats.
  Matrix3x4 rows() const {
    Matrix3x4 result{};
    for (int index = 0; index < 12; ++index) {
      result[index % 3][index / 3] = static_cast<float>(columns[index / 3][index % 3]);
    }
    return result;
  }

  /// It leaves the origin where it is, so it undoes a rotation.
  NodeTransform transposed() const {
    NodeTransform result;
    for (int index = 0; index < 9; ++index) {
      result.columns[index / 3][index % 3] = columns[index % 3][index / 3];
    }
    return result;
  }

  /// `weight` is 1 for a point, and 0 for a direction.
  MeshPoint apply(const MeshPoint& point, double weight = 1) const {
    MeshPoint result;
    for (int axis = 0; axis < 3; ++axis) {
      result[axis] = dot({columns[0][axis], columns[1][axis], columns[2][axis]}, point) +
                     columns[3][axis] * weight;
    }
    return result;
  }

  NodeTransform operator*(const NodeTransform& first) const {
    return {{apply(first.columns[0], 0), apply(first.columns[1], 0), apply(first.columns[2], 0),
             apply(first.columns[3])}};
  }

  bool mirrors() const { return dot(cross(columns[0], columns[1]), columns[2]) < 0; }
};

}  // namespace twinbit::detail
