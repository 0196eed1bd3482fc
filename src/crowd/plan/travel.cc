#include "crowd/plan/travel.h"

#include <algorithm>

#include "core/portable_math.h"

namespace twinbit::detail::posing {
namespace {

// Half a degree. A clip that turns less was meant to go straight, and an arc's centre would be too
// far off for floats.
constexpr double kLeastTurn = 1.0 / 720;
constexpr double kFurthest = 1e12;

struct Stance {
  Doubles rotation{0, 0, 0, 1};
  Doubles position{};
};

Stance stance_at(const ClipRecord& record, Table clips, const Skeleton& skeleton, int root,
                 float time) {
  const int row = row_at(clips, record, time);
  Stance stance;
  for (int bone = root; bone >= 0; bone = skeleton.bones[bone].parent) {
    const Pose pose = sampled(clips, skeleton.bones[bone].step, row, time);
    const Doubles q = unit(doubles_of(pose.rotation));
    const auto [x, y, z, w] = stance.position;
    const Doubles turned_way =
        times(times(q, {x * pose.scale.x, y * pose.scale.y, z * pose.scale.z, 0}), inverse_of(q));
    const Doubles origin = doubles_of(pose.position);
    for (int axis = 0; axis < 3; ++axis)
      stance.position[axis] = std::clamp(origin[axis] + turned_way[axis], -kFurthest, kFurthest);
    stance.rotation = times(q, stance.rotation);
  }
  return stance;
}

}  // namespace

void set_travel(ClipRecord& record, Table clips, const Skeleton& skeleton, int root) {
  const Stance first = stance_at(record, clips, skeleton, root, 0);
  const Stance last = stance_at(record, clips, skeleton, root, seconds_of(record.duration));
  const Doubles change = times(last.rotation, inverse_of(first.rotation));
  const double turn =
      2 * portable::atan2_turns(change[3] < 0 ? -change[1] : change[1], std::abs(change[3]));
  const double dx = last.position[0] - first.position[0];
  const double dz = last.position[2] - first.position[2];
  // A root that ends upside down has no heading to compare.
  if (std::abs(turn) < kLeastTurn || change[1] * change[1] + change[3] * change[3] < 0.01) {
    record.travel_x = quantised(dx, 0x1p-40);
    record.travel_z = quantised(dz, 0x1p-40);
    return;
  }
  record.turn = static_cast<int>(std::min<int64_t>(std::llround(turn * 0x1p32), INT32_MAX));
  // The centre is on the chord's perpendicular bisector.
  const double away = portable::cos_turns(turn / 2) / portable::sin_turns(turn / 2) / 2;
  record.centre_x = quantised(first.position[0] + dx / 2 + away * dz, 0x1p-40);
  record.centre_z = quantised(first.position[2] + dz / 2 - away * dx, 0x1p-40);
}

}  // namespace twinbit::detail::posing
