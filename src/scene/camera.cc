#include <algorithm>
#include <cmath>

#include "scene/tables.h"

namespace twinbit::detail::scene {
namespace {

std::optional<std::array<double, 3>> read_place(const Table& table, const std::string& key) {
  std::optional<std::array<double, 3>> place;
  table.read(key, place);
  const auto is_too_far = [](double coordinate) { return std::abs(coordinate) > kFarthest; };
  if (place && std::ranges::any_of(*place, is_too_far)) {
    table.refuse(key, key + " must be within 10^9 m of the origin");
  }
  return place;
}

int read_followed(const Table& table, std::span<const ShipSpec> ships) {
  if (ships.empty()) table.refuse("follow", "follow needs a ship, and the scene has no [[ship]]");
  std::vector<std::string> names;
  for (const ShipSpec& ship : ships) names.push_back(ship.name);
  return static_cast<int>(table.choice_among("follow", names));
}

}  // namespace

CameraSpec read_camera(const Table& table, std::span<const ShipSpec> ships) {
  table.allow({"position", "target", "follow", "orbit", "field_of_view", "exposure", "time"});
  CameraSpec camera{.position = read_place(table, "position"),
                    .target = read_place(table, "target")};
  if (camera.position && camera.position == camera.target) {
    table.refuse("target", "target is the camera's own position; it needs a point to look at");
  }
  if (table.has("follow")) camera.follow = read_followed(table, ships);
  table.read_within("orbit", camera.orbit, -3600, 3600);
  table.read_within("field_of_view", camera.field_of_view, 1, 170);
  table.read_within("exposure", camera.exposure, -20, 20);
  table.read_within("time", camera.time, 0, 1e8);
  return camera;
}

}  // namespace twinbit::detail::scene
