// A singular value decomposition, by Hestenes' one-sided Jacobi method.
#include "crowd/plan/factors.h"

#include <algorithm>

namespace twinbit::detail::posing {
namespace {

using Column = std::array<double, 3>;
using Columns = std::array<Column, 3>;

// What rounding a rotation to floats can leave.
constexpr double kSquareEnough = 3e-7;
constexpr double kNearlySquare = 1e-3;
constexpr int kSweeps = 12;
constexpr Columns kIdentity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

double dot(const Column& a, const Column& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Column cross(const Column& a, const Column& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Column direction_of(const Column& a) {
  const double length = std::sqrt(dot(a, a));
  return {a[0] / length, a[1] / length, a[2] / length};
}

bool are_square(const Column& a, const Column& b, double tolerance) {
  return std::abs(dot(a, b)) <= tolerance * std::sqrt(dot(a, a) * dot(b, b));
}

bool are_square(const Columns& m, double tolerance) {
  return are_square(m[0], m[1], tolerance) && are_square(m[1], m[2], tolerance) &&
         are_square(m[2], m[0], tolerance);
}

Columns columns_of(const Matrix3x4& matrix) {
  Columns columns;
  for (int at = 0; at < 3; ++at) columns[at] = {matrix[0][at], matrix[1][at], matrix[2][at]};
  return columns;
}

// From the greatest of its four parts, which loses no digits.
Doubles quaternion_of(const Columns& m) {
  const std::array<Doubles, 4> multiples = {
      {{1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[1][2] - m[2][1]},
       {m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[2][0] - m[0][2]},
       {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[0][1] - m[1][0]},
       {m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0], 1 + m[0][0] + m[1][1] + m[2][2]}}};
  int best = 3;
  for (int part = 0; part < 3; ++part) {
    if (multiples[part][part] > multiples[best][best]) best = part;
  }
  return unit(multiples[best]);
}

// The longest column leads, so that one of no length only fills in. A mirror negates x.
Columns axes_of(Columns columns) {
  if (dot(columns[0], cross(columns[1], columns[2])) < 0) {
    for (double& part : columns[0]) part = -part;
  }
  std::array order = {0, 1, 2};
  std::ranges::sort(order, {},
                    [&](int at) { return std::pair(-dot(columns[at], columns[at]), at); });
  const auto [first, second, third] = order;
  if (dot(columns[first], columns[first]) == 0) return kIdentity;
  Columns axes;
  axes[first] = direction_of(columns[first]);
  Column across = cross(axes[first], columns[second]);
  if (dot(across, across) <= 1e-24 * dot(columns[first], columns[first]))
    across = cross(axes[first], kIdentity[std::abs(axes[first][0]) < 0.5 ? 0 : 1]);
  axes[second] = direction_of(cross(across, axes[first]));
  axes[third] = cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
  return axes;
}

Pose pose_from(const Columns& columns, const Matrix3x4& matrix) {
  const Columns axes = axes_of(columns);
  return {
      as_rotation(quaternion_of(axes)), as_triple({matrix[0][3], matrix[1][3], matrix[2][3]}),
      as_triple({dot(axes[0], columns[0]), dot(axes[1], columns[1]), dot(axes[2], columns[2])})};
}

void make_square(Columns& columns, Columns& turns, int a, int b) {
  if (are_square(columns[a], columns[b], 1e-15)) return;
  const double gap = dot(columns[b], columns[b]) - dot(columns[a], columns[a]);
  const double cotangent = gap / (2 * dot(columns[a], columns[b]));
  const double tangent =
      std::copysign(1 / (std::abs(cotangent) + std::sqrt(1 + cotangent * cotangent)), cotangent);
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  for (Columns* each : {&columns, &turns}) {
    for (int row = 0; row < 3; ++row) {
      const double first = (*each)[a][row];
      const double second = (*each)[b][row];
      (*each)[a][row] = cosine * (first - tangent * second);
      (*each)[b][row] = cosine * (second + tangent * first);
    }
  }
}

}  // namespace

std::optional<Pose> nearest_pose(const Matrix3x4& matrix) {
  const Columns columns = columns_of(matrix);
  if (!are_square(columns, kNearlySquare)) return std::nullopt;
  return pose_from(columns, matrix);
}

Factors factors_of(const Matrix3x4& matrix) {
  Columns columns = columns_of(matrix);
  if (are_square(columns, kSquareEnough)) return {pose_from(columns, matrix)};
  Columns turns = kIdentity;
  for (int step = 0; step < 3 * kSweeps; ++step)
    make_square(columns, turns, step % 3, (step + 1) % 3);
  return {pose_from(columns, matrix), as_rotation(inverse_of(quaternion_of(turns)))};
}

}  // namespace twinbit::detail::posing
