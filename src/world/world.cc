#include "twinbit/world.h"

#include <numbers>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "world/bare_hull.h"
#include "world/framing.h"
#include "world/picking.h"
#include "world/scene_checks.h"

namespace twinbit {

using namespace detail;
using namespace world;

namespace {

constexpr double kForecast = 0.1;

Scene checked(Scene scene) {
  check_scene(scene);
  if (!scene.ocean.foam) scene.ocean.foam.emplace();
  for (ShipSpec& ship : scene.ocean.ships) ship.forecast = ship.forecast.value_or(kForecast);
  scene.ship_looks.resize(scene.ocean.ships.size());
  scene.ship_colors.resize(scene.ocean.ships.size());
  return scene;
}

std::vector<Walkers> walkers_of(const Scene& scene) {
  std::vector<Walkers> crowds;
  for (const CrowdSpec& crowd : scene.crowds) {
    try {
      crowds.emplace_back(crowd.model, crowd.walkers);
    } catch (const Error& error) {
      fail(error.kind(), "World: crowd {}: {}", crowds.size(), error.what());
    }
  }
  return crowds;
}

/// Around where the rings of its touches are strong.
Box box_of_touches(const OceanSpec& spec) {
  Box box;
  for (const Ring& ring : spec.touches) {
    const double reach = 4 * ring.wavelength;
    box.add(Box{{ring.x - reach, 0, ring.z - reach}, {ring.x + reach, 0, ring.z + reach}});
  }
  return box;
}

std::string name_of_part(const Assembly& assembly, int64_t index) {
  const twinbit::Part& part = assembly.parts[index];
  if (!part.name.empty()) return part.name;
  const std::string& shape = assembly.shapes[part.shape].name;
  return fmt::format("{} {}", shape.empty() ? "part" : shape, index);
}

}  // namespace

struct World::Parts {
  Parts(Scene given, const Placement& where)
      : scene(checked(std::move(given))),
        ocean(scene.ocean, where),
        crowds(walkers_of(scene)),
        ship_outlines(outline_ships()),
        outlines(scene.assemblies.begin(), scene.assemblies.end()),
        framing(scene.camera, scene.sun, ocean.sea(), subject()) {}

  std::vector<Outline> outline_ships() {
    for (int ship = 0; ship < ocean.fleet().size(); ++ship) {
      if (!scene.ship_looks[ship].parts.empty()) continue;
      scene.ship_looks[ship] =
          bare_hull(scene.ocean.ships[ship], ocean.fleet(), ship, scene.ship_colors[ship]);
    }
    return {scene.ship_looks.begin(), scene.ship_looks.end()};
  }

  /// Ships are carried on through this part of a step.
  double lead() const { return std::max(time - ocean.time(), 0.0); }

  Affine place_of(int ship) const {
    const ShipState state = ocean.fleet().state(ship);
    Affine place = affine_of(ocean.fleet().model_matrix(ship));
    const double angle = length(state.angular_velocity) * lead() * (180 / std::numbers::pi);
    if (angle > 1e-100) {
      const Vector axis = unit(state.angular_velocity);
      for (Vector& column : place.axes) column = rotated(column, axis, angle);
      place.origin = state.position + rotated(place.origin - state.position, axis, angle);
    }
    place.origin = place.origin + state.velocity * lead();
    return place;
  }

  /// On the mean surface.
  Vector anchor_of(int ship) const {
    const ShipState state = ocean.fleet().state(ship);
    const Vector place = state.position + state.velocity * lead();
    return {place[0], 0, place[2]};
  }

  /// Of a ship at rest on its present spot, whichever way it heads, so that no wave changes it.
  Box room_of(int ship) const {
    const ShipSummary& summary = ocean.fleet().summary(ship);
    const ShipSpec& spec = scene.ocean.ships[ship];
    const double scale = length(affine_of(ocean.fleet().model_matrix(ship)).axes[0]);
    const Box& look = ship_outlines[ship].box();
    const Vector size = look.empty() ? summary.size : look.size() * scale;
    const double height = size[spec.hull == HullKind::mesh ? static_cast<int>(spec.up) / 2 : 1];
    const double reach = std::ranges::max(size) / 2;
    const Vector anchor = anchor_of(ship);
    return {anchor - Vector{reach, 0, reach},
            anchor + Vector{reach, std::max(height - summary.draft, 0.0), reach}};
  }

  /// What the camera is to show.
  Box subject() const {
    if (scene.camera.follow) return room_of(*scene.camera.follow);
    Box box;
    for (int ship = 0; ship < ocean.fleet().size(); ++ship) box.add(room_of(ship));
    for (const Outline& outline : outlines) box.add(outline.box());
    for (const Walkers& crowd : crowds) box.add(Box{crowd.bounds()[0], crowd.bounds()[1]});
    return box.empty() ? box_of_touches(scene.ocean) : box;
  }

  double time = 0;
  Scene scene;
  OceanSimulation ocean;
  std::vector<Walkers> crowds;
  std::vector<Outline> ship_outlines;
  std::vector<Outline> outlines;
  Framing framing;
};

World::World(Scene scene, const Placement& where) {
  const StandardFloatMode mode;
  parts_ = with_memory_errors("a world",
                              [&] { return std::make_unique<Parts>(std::move(scene), where); });
  axes_of(camera());
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

const Scene& World::scene() const {
  return parts_->scene;
}

double World::time() const {
  return parts_->time;
}

void World::advance_to(double time) {
  check_within("World", "the time", time, 0, 1e8);
  if (time < parts_->time)
    refuse("World: it is at {} s, and cannot go back to {} s", parts_->time, time);
  parts_->ocean.advance_to(time);
  for (Walkers& crowd : parts_->crowds) crowd.advance_to(time);
  parts_->time = time;
}

OceanSimulation& World::ocean() {
  return parts_->ocean;
}

const OceanSimulation& World::ocean() const {
  return parts_->ocean;
}

std::span<Walkers> World::crowds() {
  return parts_->crowds;
}

std::span<const Walkers> World::crowds() const {
  return parts_->crowds;
}

std::array<double, 12> World::ship_matrix(int ship) const {
  const StandardFloatMode mode;
  const auto [axes, origin] = parts_->place_of(ship);
  const auto& [x, y, z] = axes;
  return {x[0], y[0], z[0], origin[0], x[1], y[1], z[1], origin[1], x[2], y[2], z[2], origin[2]};
}

Camera World::camera() const {
  const StandardFloatMode mode;
  const CameraSpec& spec = parts_->scene.camera;
  const Vector anchor = spec.follow ? parts_->anchor_of(*spec.follow) : Vector{};
  return parts_->framing.camera(spec.position && spec.target ? Box{} : parts_->subject(), anchor,
                                parts_->time);
}

std::optional<Hit> World::pick(const Ray& ray) const {
  const StandardFloatMode mode;
  check_point("pick", "the ray's origin", ray.origin);
  check_within("pick", "the length of the ray's direction", length(ray.direction), 0.999, 1.001);
  const Parts& parts = *parts_;
  std::optional<Hit> hit;
  double distance = kInfinity;
  for (int ship = 0; ship < std::ssize(parts.ship_outlines); ++ship) {
    if (const auto part = parts.ship_outlines[ship].first_part(parts.place_of(ship), ray, distance))
      hit = {Hit::Kind::ship, {}, ship, *part, parts.ocean.fleet().summary(ship).name};
  }
  for (int index = 0; index < std::ssize(parts.outlines); ++index) {
    if (const auto part = parts.outlines[index].first_part({}, ray, distance))
      hit = {Hit::Kind::part, {}, index, *part, name_of_part(parts.scene.assemblies[index], *part)};
  }
  if (const auto water = distance_to_water(parts.ocean.sea(), parts.time, ray, distance)) {
    hit.emplace();
    distance = *water;
  }
  if (hit) hit->position = ray.origin + ray.direction * distance;
  return hit;
}

}  // namespace twinbit
