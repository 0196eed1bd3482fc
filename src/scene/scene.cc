#include "twinbit/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "scene/tables.h"

namespace twinbit {
namespace detail::scene {
namespace {

using Tables = std::vector<Table>;

template <class T>
std::vector<T> first(const std::vector<T>& items, size_t count) {
  return {items.begin(), items.begin() + std::min(count, items.size())};
}

/// `build(n)` makes something of the first n tables. If the library refuses them all, the table to
/// blame is the one that first brings that very complaint: it may be about several together.
template <class Build>
auto build_or_blame(const Tables& tables, const Build& build) {
  try {
    return build(tables.size());
  } catch (const Error& error) {
    if (tables.empty()) throw;
    const auto is_innocent = [&](size_t last) {
      try {
        build(last + 1);
        return true;
      } catch (const Error& other) {
        return std::string_view(other.what()) != error.what();
      }
    };
    const auto indices = std::views::iota(size_t{0}, tables.size());
    tables[*std::ranges::partition_point(indices, is_innocent)].blame(error);
  }
}

Sea read_sea(const Table& root, Scene& scene) {
  SeaSpec& spec = scene.ocean.sea;
  const std::optional<Table> water = root.table("water");
  if (water) spec.water = read_water(*water);
  Tables tables = {water.value_or(root)};
  for (const Table& table : root.tables("wave")) {
    spec.waves.push_back(read_wave(table));
    tables.push_back(table);
  }
  for (const Table& table : root.tables("spectrum")) {
    spec.spectra.push_back(read_spectrum(table, scene.warnings));
    tables.push_back(table);
  }
  return build_or_blame(tables, [&](size_t count) {
    const std::vector<Wave> waves = first(spec.waves, count - 1);
    return Sea({spec.water, waves, first(spec.spectra, count - 1 - waves.size())});
  });
}

void read_touches(const Table& root, const Sea& sea, Scene& scene) {
  std::vector<Ring>& touches = scene.ocean.touches;
  const Tables tables = root.tables("touch");
  for (const Table& table : tables) touches.push_back(read_touch(table));
  build_or_blame(tables, [&](size_t count) { return sea.with_rings(first(touches, count)); });
}

void read_ships(const Table& root, const Sea& sea, const ReadSceneOptions& options, Scene& scene) {
  std::vector<ShipSpec>& ships = scene.ocean.ships;
  const Tables tables = root.tables("ship");
  std::set<std::string> names;
  for (const Table& table : tables) {
    add_ship(table, options, scene);
    std::string& name = ships.back().name;
    if (name.empty()) name = fmt::format("ship{}", ships.size());
    if (names.insert(name).second) continue;
    scene.warnings.push_back(table.about("name", fmt::format("two ships are called '{}'", name)));
  }
  const Fleet fleet =
      build_or_blame(tables, [&](size_t count) { return Fleet(first(ships, count), sea); });
  for (int ship = 0; ship < fleet.size(); ++ship) {
    for (const std::string& warning : fleet.summary(ship).warnings) {
      scene.warnings.push_back(tables[ship].about({}, ships[ship].name + ": " + warning));
    }
  }
}

}  // namespace
}  // namespace detail::scene

Scene read_scene(const std::filesystem::path& path, const ReadSceneOptions& options) {
  using namespace detail::scene;
  const Value document = read_document(path);
  const Table root(path, document, "the top of a scene");
  for (const Value& field : document.items) {
    if (field.kind == Value::Kind::table || field.kind == Value::Kind::list) continue;
    root.refuse(field.key, field.key + " needs a heading above it, such as [water] or [[wave]]");
  }
  root.allow({"water", "wave", "spectrum", "ship", "touch", "camera", "sun", "crowd", "parts"});
  Scene scene;
  const Sea sea = read_sea(root, scene);
  read_touches(root, sea, scene);
  read_ships(root, sea, options, scene);
  if (const std::optional<Table> camera = root.table("camera")) {
    scene.camera = read_camera(*camera, scene.ocean.ships);
  }
  if (const std::optional<Table> sun = root.table("sun")) scene.sun = read_sun(*sun);
  for (const Table& table : root.tables("crowd")) add_crowd(table, options, scene);
  for (const Table& table : root.tables("parts")) add_parts(table, options, scene);
  return scene;
}

}  // namespace twinbit
