#include <cstdlib>

#include "paths/map_picture.h"
#include "tour/stops.h"

namespace twinbit::cli {
namespace {

constexpr int kWidth = 320;
constexpr int kHeight = 180;
constexpr int kRoom = 20;
constexpr GridPoint kGoal{210, 70};

/// Rooms, of whose walls most have a door, with a marsh across the middle.
GridMap town() {
  const Array<uint8_t> costs({kHeight, kWidth});
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const bool is_upright = x % kRoom == 0;
      const uint32_t wall = (y / kRoom * kWidth + x / kRoom) * 2 + (is_upright ? 1 : 0);
      const auto door = static_cast<int>((wall * wall * 2654435761U >> 20) % kRoom);
      const int along = (is_upright ? y : x) % kRoom;
      const bool is_door = door < kRoom - 4 && along > door && along <= door + 3;
      const bool is_wall = (is_upright || y % kRoom == 0) && !is_door;
      costs(y, x) = is_wall ? 0 : std::abs(x - 100 - y / 3) < 16 && y > 40 ? 4 : 1;
    }
  }
  return GridMap(costs);
}

}  // namespace

Stop paths_stop() {
  const GridMap map = town();
  const auto spread = [=](const Stream& stream, const AnyView&, const AnyView& distances) {
    distance_field(stream, map, {kGoal}, distances);
  };
  const auto draw = [=](const AnyArray& distances) {
    MapPicture picture(map);
    picture.draw_field(distances);
    for (const GridPoint start : {GridPoint{10, 10}, {10, 170}, {70, 110}, {310, 170}, {310, 10}}) {
      picture.draw_path(follow_field(map, distances, start));
      picture.mark_start(start);
    }
    picture.mark_goal(kGoal);
    return picture.pixels();
  };
  const Array<int64_t> no_input({0});
  return {
      .exhibits = {{{"a field of paths", no_input, {kHeight, kWidth}, spread}, "paths.png", draw}}};
}

}  // namespace twinbit::cli
