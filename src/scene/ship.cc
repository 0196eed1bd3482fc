#include <algorithm>

#include "scene/copies.h"
#include "scene/tables.h"
#include "twinbit/mesh_files.h"
#include "twinbit/scenery.h"

namespace twinbit::detail::scene {
namespace {

void read_model(const Table& table, ShipSpec& ship) {
  table.forbid({"size"}, "is only for a box or a Wigley hull; scale a model with length");
  ship.hull = HullKind::mesh;
  table.read("length", ship.length);
  ship.up = read_axis(table, "up").value_or(ship.up);
  ship.forward = read_axis(table, "forward");

  std::filesystem::path file;
  ReadMeshOptions options;
  table.read("hull", file);
  table.read("node", options.node);
  try {
    ship.mesh = read_mesh(file, options);
  } catch (const Error& error) {
    table.blame(error, error.kind() == ErrorKind::invalid_argument ? "node" : "hull");
  }
}

double length_of(const Mesh& hull) {
  float least = hull.positions(0, 0);
  float most = least;
  for (int64_t vertex = 0; vertex < hull.positions.shape()[0]; ++vertex) {
    least = std::min(least, hull.positions(vertex, 0));
    most = std::max(most, hull.positions(vertex, 0));
  }
  return double{most} - least;
}

/// What the table has said of the ship's body stays.
void take_ship_model(const Table& table, const ShipModel& model, ShipSpec& ship) {
  table.forbid({"size"}, "is only for a box or a Wigley hull; scale this one with length");
  table.forbid({"node", "up", "forward"}, "is only for a hull from a file");
  ship.hull = HullKind::mesh;
  ship.mesh = model.hull;
  ship.forward = ModelAxis::plus_x;
  table.read("length", ship.length);
  const double length = ship.length.value_or(0);
  const double scale = length > 0 ? length / length_of(model.hull) : 1;
  if (!ship.mass && !ship.draft) ship.draft = model.draft * scale;
  if (!ship.center_of_mass) {
    const auto [x, y, z] = model.center_of_mass;
    ship.center_of_mass = {x * scale, y * scale, z * scale};
  }
}

void read_plain_hull(const Table& table, HullKind kind, ShipSpec& ship) {
  ship.hull = kind;
  table.forbid({"node", "length", "up", "forward"},
               "is only for a hull from a file; give this one size = [length, height, beam]");
  if (!table.has("size")) table.refuse("hull", "this hull needs size = [length, height, beam]");
  table.read("size", ship.size);
}

std::vector<std::string> hull_names() {
  std::vector<std::string> names = ship_model_names();
  names.insert(names.begin(), {"box", "wigley"});
  return names;
}

void read_body(const Table& table, ShipSpec& ship) {
  table.allow_one_of({"mass", "draft"});
  table.read("mass", ship.mass);
  table.read("draft", ship.draft);
  table.read("center_of_mass", ship.center_of_mass);
  table.read("gyration", ship.gyration);
  if (table.has("added_mass")) table.read_one_or_each("added_mass", ship.added_mass.emplace());
  if (table.has("damping")) table.read_one_or_each("damping", ship.damping.emplace());
  if (table.has("method")) {
    ship.method = static_cast<BuoyancyMethod>(table.choice("method", {"hull", "points"}));
  }
  table.read("points", ship.points);
  table.read("forecast", ship.forecast);
}

void read_orders(const Table& table, ShipSpec& ship) {
  table.read("position", ship.position);
  table.read("direction", ship.direction);
  table.read("speed", ship.speed);
  table.read("route", ship.route);
  table.read("thrust", ship.thrust);
  table.read("rudder", ship.rudder);
}

}  // namespace

std::optional<ModelAxis> read_axis(const Table& table, std::string_view key) {
  using enum ModelAxis;
  constexpr std::array kAxes = {plus_x, plus_y,  plus_z,  plus_x, plus_y,
                                plus_z, minus_x, minus_y, minus_z};
  if (!table.has(key)) return std::nullopt;
  return kAxes.at(table.choice(key, {"x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z"}));
}

void add_ship(const Table& table, const ReadSceneOptions& options, Scene& scene) {
  table.allow({"name",    "hull",   "size",   "node",           "length",    "up",
               "forward", "mass",   "draft",  "center_of_mass", "gyration",  "added_mass",
               "damping", "method", "points", "position",       "direction", "speed",
               "route",   "thrust", "rudder", "color",          "forecast"});
  ShipSpec& ship = scene.ocean.ships.emplace_back();
  Assembly& look = scene.ship_looks.emplace_back();
  std::optional<Color>& color = scene.ship_colors.emplace_back();
  table.read("name", ship.name);
  table.read("color", color);
  read_body(table, ship);
  read_orders(table, ship);

  const std::optional<std::string> hull = table.name_or_file("hull", hull_names(), "ship.glb");
  if (!hull) {
    read_model(table, ship);
    if (options.ocean_only) return;
    look = copied(read_model_file(table, "hull", {}, scene.warnings), {{.color = color}});
  } else if (hull == "box" || hull == "wigley") {
    read_plain_hull(table, hull == "box" ? HullKind::box : HullKind::wigley, ship);
  } else {
    ShipModel model = ship_model(*hull, color);
    take_ship_model(table, model, ship);
    if (!options.ocean_only) look = std::move(model.look);
  }
}

}  // namespace twinbit::detail::scene
