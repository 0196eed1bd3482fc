#include "twinbit/paths.h"

#include "core/random.h"
#include "paths/gpu/forecast.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

class Fields : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(Fields);

// Few walls leave many ties, and many leave cells cut off.
TEST(Searches, GiveTheFieldsOwnPathFromEveryCell) {
  detail::Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const Array<uint8_t> costs({random.between(1, 30), random.between(1, 30)});
    for (uint8_t& cost : costs.elements())
      cost = random.between(0, 99) < trial % 40 ? 0 : random.between(trial % 4 == 0 ? 1 : 3, 3);
    const GridPoint goal{static_cast<int32_t>(random.between(0, costs.shape()[1] - 1)),
                         static_cast<int32_t>(random.between(0, costs.shape()[0] - 1))};
    costs(goal.y, goal.x) = 3;
    const GridMap map(costs);
    const Array<int64_t> field = distance_field(map, {goal}, Device::open("reference"));
    for (int32_t index = 0; index < costs.count(); ++index) {
      const GridPoint start{index % map.width(), index / map.width()};
      if (costs(start.y, start.x) == 0) continue;
      ASSERT_TRUE(find_path(map, {start, goal}) == follow_field(map, field, start))
          << "trial " << trial << ", from " << start.x << "," << start.y;
    }
  }
}

TEST_P(Fields, HoldTheWidestMapAtTheGreatestCost) {
  constexpr int kLast = GridMap::kMaxSide - 1;
  const GridMap map(filled<uint16_t>({1, GridMap::kMaxSide}, UINT16_MAX));
  const int64_t distance = distance_field(map, {{0, 0}}, device())(0, kLast);
  EXPECT_EQ(map.length_of(distance), 65535.0 * kLast);
  EXPECT_EQ(find_path(map, {{kLast, 0}, {0, 0}}).distance, distance);
}

TEST_P(Fields, ReachPastAGoalInATilesCorner) {
  const Array<uint8_t> costs = filled<uint8_t>({40, 40}, 1);
  costs(30, 31) = costs(31, 30) = 0;
  const GridMap map(costs);
  EXPECT_EQ(map.length_of(distance_field(map, {{31, 31}}, device())(31, 39)), 8);
}

TEST(Forecast, CountsTheTilesThatAPathWindsThrough) {
  const Array<uint16_t> costs = filled<uint16_t>({256, 256}, 1);
  const auto on_gpu = [&] {
    const GridPoint goal{0, 0};
    return detail::foretell_gpu_field(detail::CostGrid(costs), {&goal, 1});
  };
  const double for_a_tile = on_gpu() / (8 + 7);
  // Walls with a gap at alternate ends leave 32 lanes, each across 8 tiles.
  for (int wall = 1; wall < 32; ++wall)
    std::fill_n(&costs(8 * wall, wall % 2 == 0 ? 1 : 0), 255, 0);
  EXPECT_NEAR(on_gpu() / for_a_tile, 32 * 7 + 8, 16);
}

TEST(Paths, RefuseWhatDoesNotFitTheMap) {
  const GridMap map(filled<float>({2, 3}, 1));
  EXPECT_TRUE(is_refused("at least one goal", [&] { distance_field(map, {}); }));
  EXPECT_TRUE(is_refused("is (3, 2)", [&] { flow_field(map, filled<int64_t>({3, 2}, 0)); }));
  EXPECT_TRUE(
      is_refused("not this map's", [&] { follow_field(map, filled<int64_t>({2, 3}, 7), {}); }));
  EXPECT_TRUE(is_refused("1 to 16384", [] { return GridMap(filled<uint8_t>({1, 16385}, 1)); }));
}

}  // namespace
}  // namespace twinbit::test
