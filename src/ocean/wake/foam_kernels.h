// A foam trail's step, and reading it. Lengths are in texels, from the middle of the first.
#pragma once

#include "twinbit/formula.h"

namespace twinbit::detail::foam {

using namespace formula;

/// A stroke with round ends.
struct Stamp {
  Vec2 start;
  Vec2 direction;  ///< A unit vector, or zero.
  Float length;
  Float inverse_radius;
  Float strength;
};

inline Float stamped(const Stamp& stamp, const Vec2& texel) {
  const Vec2 offset = texel - stamp.start;
  const Float along = clamp(dot(offset, stamp.direction), 0.f, stamp.length);
  const Vec2 across = (offset - stamp.direction * along) * stamp.inverse_radius;
  const Float cover = max(1.f - dot(across, across), 0.f);
  return stamp.strength * cover * (2.f - cover);
}

/// One step's blur is far narrower than a texel, where a sampled Gaussian does nothing. A share of
/// a wider blur has the right variance.
struct Step {
  Int2 shift;
  Float blurred_share;
  Float fade;
  Stamp stamp;
};

/// `texel` and `size` are x and y, as the shift is.
inline Float advanced(const Int2& texel, const Int2& size, const Step& step, const Float& before,
                      const Float& blurred) {
  const Int2 from = texel + step.shift;
  const Bool is_known = from.x >= 0 && from.x < size.x && (from.y >= 0 && from.y < size.y);
  Float foam =
      select(is_known, min(mix(before, blurred, step.blurred_share) * step.fade, 1.f), 0.f);
  const Stamp& stamp = step.stamp;
  const Float radii_away =
      (abs(Float(texel.y) - stamp.start.y) - stamp.length) * stamp.inverse_radius;
  when(radii_away < 2.f, [&] { foam = max(foam, stamped(stamp, convert<Float>(texel))); });
  return foam;
}

FORMULA void advance_foam(Cell<2> at, In<Float> before, In<Float> blurred, const Step& step,
                          Out<Float> after) {
  const Int x = at.x + step.shift.x;
  const Int y = at.y + step.shift.y;
  after.store(at, advanced({at.x, at.y}, {at.grid.x, at.grid.y}, step, before.clamped({y, x}),
                           blurred.clamped({y, x})));
}

/// Of three texels about `middle`, in the order of `blur`, with zeros outside the texture.
inline Float sum_of(const Float& first, const Float& second, const Float& third, const Int& middle,
                    const Int& size) {
  return select(middle > 0, first, 0.f) + select(middle < size - 1, third, 0.f) + second;
}

inline constexpr int kRowsInCell = 4;

/// The same with a box of radius 1, which it sums itself. A cell's rows share their sums along x.
FORMULA void blur_and_advance_foam(Cell<2> at, In<Float> before, const Step& step,
                                   Out<Float> after) {
  const Int size = at.grid.x;
  const Int x = at.x + step.shift.x;
  const auto sum_along = [&](const Int& y) {
    return sum_of(before.clamped({y, x - 1}), before.clamped({y, x}), before.clamped({y, x + 1}), x,
                  size);
  };
  const Int first_row = at.y * kRowsInCell;
  Float above = sum_along(first_row + step.shift.y - 1);
  Float own = sum_along(first_row + step.shift.y);
  for (int index = 0; index < kRowsInCell; ++index) {
    const Int y = first_row + step.shift.y + index;
    const Float below = sum_along(y + 1);
    const Float mean = sum_of(above, own, below, y, size) / 9.f;
    after.store_clipped({first_row + index, at.x},
                        advanced({at.x, first_row + index}, {size, size}, step,
                                 before.clamped({y, x}), select(mean < 0x1p-64f, 0.f, mean)));
    above = own;
    own = below;
  }
}

/// The outer eighth fades, so that the trail has no straight end.
FORMULA void sample_foam(Cell<1> at, In<Vec3, kOwnCell> positions, In<Float> texture, Vec2 origin,
                         Float texels_in_metre, Out<Float> foam) {
  const Vec3 position = positions[at];
  const Float last = Float(texture.size(0) - 1);
  const Vec2 place = clamp(Vec2{position.x, position.z} * texels_in_metre + origin, 0.f, last);
  const Int2 cell = convert<Int>(place);
  const Vec2 share = place - convert<Float>(cell);
  const auto row = [&](const Int& y) {
    return mix(texture.clamped({y, cell.x}), texture.clamped({y, cell.x + 1}), share.x);
  };
  const Vec2 margin = min(place, last - place);
  const Float edge = smoothstep(0.f, last * 0.125f, min(margin.x, margin.y));
  foam.store(at, mix(row(cell.y), row(cell.y + 1), share.y) * edge);
}

}  // namespace twinbit::detail::foam
