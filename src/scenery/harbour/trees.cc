// An avenue on the promenade, and plainer trees in the town and on the hills.
#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

constexpr Color kLeaves[] = {rgb(0x5c7c30), rgb(0x4a6c2c), rgb(0x708838), rgb(0x3f6030)};

/// About 10 m tall, with a crown of so many clumps.
Builder tree(int clumps, double clump_size, Chance& chance) {
  Builder wood;
  wood.paint(rgb(0xd09890), Finish::matte).wire(up(-3), up(6), 0.32);
  for (int i = 0; i < clumps; ++i) {
    const double rise = (i + 0.5) / clumps, size = clump_size * chance.within(0.8, 1.2);
    const double reach = (4.6 - clump_size / 2) * std::sqrt(1 - rise * rise);
    const Vector center =
        heading(137.5 * i) * (reach * chance.within(0.7, 1)) + up(4.8 + 4.2 * rise);
    wood.paint(shaded({1, 1, 1}, chance.within(0.65, 1)), Finish::foliage);
    wood.ball(at(center, 50 * i).scaled({size, size * 0.85, size}), 6);
  }
  return wood;
}

void plant(Layout& layout, int shape, Vector foot, double size, Chance& chance) {
  const Frame frame = at(foot, chance.within(0, 360));
  const double grown = size * chance.within(0.8, 1.2);
  layout.place(shape, frame.scaled({grown, grown, grown}), chance.one_of(kLeaves));
}

}  // namespace

void add_trees(Layout& layout) {
  Chance chance(13);
  const int lime = layout.add_shape("avenue tree", tree(36, 2.5, chance));
  const int wild = layout.add_shape("tree", tree(3, 6.5, chance));
  for (double z = kPromenade.north + 8; z < kPromenade.south; z += 14) {
    plant(layout, lime, {71, kQuayLevel, z}, 0.9, chance);
  }
  for (int planted = 0; planted < 1500;) {
    Vector foot{chance.within(-300, 800), 0, chance.within(-1900, 700)};
    foot.y = land_height(foot.x, foot.z);
    if (foot.y < kQuayLevel + 0.3 || noise(foot.x / 110, foot.z / 110) < 0.55) continue;
    plant(layout, wild, foot, 1.6, chance);
    ++planted;
  }
}

}  // namespace twinbit::detail::scenic
