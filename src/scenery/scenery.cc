#include "twinbit/scenery.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "scenery/kit/builder.h"
#include "scenery/models.h"

namespace twinbit {
namespace {

using namespace detail::scenic;

constexpr int64_t kUsualBlockParts = 100'000;
constexpr int64_t kMostBlockParts = 4'000'000;

struct ShipEntry {
  const char* name;
  ShipModel (*make)(Color);
  Color paint;
};

constexpr ShipEntry kShips[] = {{"container ship", container_ship, rgb(0x1f4f86)},
                                {"ferry", ferry, rgb(0x1b3563)},
                                {"launch", launch, rgb(0xe8601c)},
                                {"tug", tug, rgb(0xb5261e)},
                                {"yacht", yacht, rgb(0xf0f0ec)}};

[[noreturn]] void refuse_name(std::string_view kind, std::string_view name,
                              const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& known : names) list += (list.empty() ? "'" : ", '") + known + "'";
  detail::refuse("there is no {} '{}'; the names are {}", kind, name, list);
}

Assembly solid(std::string_view name) {
  Builder builder;
  if (name == "box") {
    builder.box(Frame{});
  } else if (name == "cylinder") {
    builder.tube(up(-0.5), up(0.5), 0.5, 32);
  } else if (name == "sphere") {
    builder.ball(Frame{}, 32);
  } else {
    refuse_name("scenery", name, scenery_names());
  }
  Layout layout;
  layout.place(layout.add_shape(std::string(name), builder), {});
  Assembly assembly = std::move(layout).finish();
  assembly.shapes[0].surfaces[0].paint = {};
  return assembly;
}

}  // namespace

std::vector<std::string> scenery_names() {
  return {"box", "cylinder", "sphere", "harbour", "shipyard block"};
}

Assembly scenery(std::string_view name, std::optional<int64_t> parts) {
  const detail::StandardFloatMode float_mode;
  if (name == "shipyard block") {
    const int64_t count = parts.value_or(kUsualBlockParts);
    if (count < 1 || count > kMostBlockParts) {
      detail::refuse("a shipyard block has from 1 to {} parts, not {}", kMostBlockParts, count);
    }
    return shipyard_block(count);
  }
  Assembly assembly = name == "harbour" ? harbour() : solid(name);
  if (parts) detail::refuse("only a 'shipyard block' takes a count of parts, not a '{}'", name);
  return assembly;
}

std::vector<std::string> ship_model_names() {
  std::vector<std::string> names;
  for (const ShipEntry& ship : kShips) names.emplace_back(ship.name);
  return names;
}

ShipModel ship_model(std::string_view name, std::optional<Color> paint) {
  const detail::StandardFloatMode float_mode;
  for (const ShipEntry& ship : kShips) {
    if (name == ship.name) return ship.make(paint.value_or(ship.paint));
  }
  refuse_name("ship model", name, ship_model_names());
}

}  // namespace twinbit
