// The arithmetic of skinning. No step gives a subnormal, whatever the palette holds.
#pragma once

#include "crowd/skin/layout.h"
#include "twinbit/formula.h"

namespace twinbit::skinning::kernels {

using namespace formula;

/// The top rows of an affine matrix.
using Rows = std::array<Vec4, 3>;

struct CompactEntry {
  Vec4 rotation;
  Vec3 position;
  Float scale;
};

/// What loads and stores keep.
inline constexpr float kLeastKept = 0x1p-64f;

inline Float flushed(const Float& x, const Float& least) {
  return select(abs(x) < least, 0.f, x);
}

inline Vec3 flushed(const Vec3& v, const Float& least) {
  return {flushed(v.x, least), flushed(v.y, least), flushed(v.z, least)};
}

inline Vec3 linear_part(const Vec4& row) {
  return {row.x, row.y, row.z};
}

inline Float largest_part(const Vec3& v) {
  return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

inline Rows matrix_at(const In<Vec4>& palettes, const Int& character, const Int& entry) {
  return {palettes[{character, entry, 0}], palettes[{character, entry, 1}],
          palettes[{character, entry, 2}]};
}

inline Rows matrix_at(const In<CompactEntry>& palettes, const Int& character, const Int& entry) {
  const CompactEntry compact = palettes[{character, entry}];
  // Multiples of 2^-30, so that the rotation's numbers are 0 or at least 2^-60.
  const Vec4 q = (compact.rotation + 0x1p-6f) - 0x1p-6f;
  const Vec3 twice = linear_part(q) * 2.f;
  const Vec3 square = twice * linear_part(q);
  const Vec3 turn = twice * q.w;
  const Float xy = twice.x * q.y;
  const Float xz = twice.x * q.z;
  const Float yz = twice.y * q.z;
  const auto row = [&](int axis, const Vec3& rotated) {
    const Vec3 scaled = flushed(rotated * compact.scale, kLeastKept);
    return Vec4{scaled.x, scaled.y, scaled.z, compact.position[axis]};
  };
  return {row(0, {1.f - (square.y + square.z), xy - turn.z, xz + turn.y}),
          row(1, {xy + turn.z, 1.f - (square.x + square.z), yz - turn.x}),
          row(2, {xz - turn.y, yz + turn.x, 1.f - (square.x + square.y)})};
}

/// One row of weights may stand for all characters.
inline Float morph_weight(const In<Float>& weights, const Int& character, const Int& index) {
  return flushed(weights.clamped({character, index}), kLeastFactor);
}

/// Scales numbers that are 0 or at least 2^-64 to whole ones, by the power of two that takes the
/// largest to between 2^60 and 2^61. Products of two then neither overflow nor vanish.
class Rescaler {
 public:
  explicit Rescaler(const Float& largest)
      : factor_(float_of_bits(((2U * 127 + 60) << 23) -
                              (bits_of(max(largest, kLeastKept)) & 0x7f800000U))) {}

  Vec3 operator()(const Vec3& v) const { return round(v * factor_); }

 private:
  Float factor_;
};

/// `v` at unit length, or `otherwise` if it is 0. Its parts are 0 or at least 2^-64.
inline Vec3 direction_of(const Vec3& v, const Vec3& otherwise) {
  const Float largest = largest_part(v);
  return select(largest == 0.f, otherwise, normalize(Rescaler(largest)(v)));
}

/// Whether the determinant of three rescaled rows is negative by more than its rounding error,
/// which is all that a flat matrix has.
inline Bool mirrors(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 small = a * 0x1p-64f;
  const Vec3 added{b.y * c.z, b.z * c.x, b.x * c.y};
  const Vec3 taken{b.z * c.y, b.x * c.z, b.y * c.x};
  return dot(small, added - taken) < dot(abs(small), abs(added) + abs(taken)) * -0x1p-21f;
}

/// A weighted sum of a palette's matrices, with no tiny numbers.
class Blend {
 public:
  explicit Blend(const Rows& sum)
      : x_(flushed(linear_part(sum[0]), kLeastKept)),
        y_(flushed(linear_part(sum[1]), kLeastKept)),
        z_(flushed(linear_part(sum[2]), kLeastKept)),
        position_{sum[0].w, sum[1].w, sum[2].w} {}

  Vec3 moved_point(const Vec3& point) const {
    return Vec3{dot(x_, point), dot(y_, point), dot(z_, point)} + position_;
  }

  /// By the cofactors, which are the inverse transpose times the determinant, and exist even where
  /// a scale is 0. Where they leave no direction, the normal stays as it is.
  Vec3 moved_normal(const Vec3& normal) const {
    const Rescaler rescaled(max(max(largest_part(x_), largest_part(y_)), largest_part(z_)));
    const Vec3 x = rescaled(x_);
    const Vec3 y = rescaled(y_);
    const Vec3 z = rescaled(z_);
    const Vec3 moved{dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal)};
    return direction_of(moved * select(mirrors(x, y, z), -1.f, 1.f), normal);
  }

 private:
  Vec3 x_, y_, z_;
  Vec3 position_;
};

}  // namespace twinbit::skinning::kernels
