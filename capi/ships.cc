#include <algorithm>

#include "arguments.h"
#include "boundary.h"
#include "ocean.h"

using namespace twinbit;
using namespace twinbit::capi;

namespace {

std::array<double, 3> from_c(const TwinbitVector& vector) {
  return {vector.x, vector.y, vector.z};
}

TwinbitVector to_c(const std::array<double, 3>& vector) {
  return {vector[0], vector[1], vector[2]};
}

TwinbitLoad to_c(const Load& load) {
  return {to_c(load.force), to_c(load.torque)};
}

ShipState from_c(const TwinbitShipState& state) {
  return {from_c(state.position),        state.roll, state.pitch, state.yaw, from_c(state.velocity),
          from_c(state.angular_velocity)};
}

std::optional<PerMotion> motions_of(const double* given, const char* name) {
  if (given == nullptr) return std::nullopt;
  PerMotion motions;
  std::ranges::copy(array_of(given, motions.size(), name), motions.begin());
  return motions;
}

template <class T>
View<T> triples_of(const T* first, size_t count, const char* name) {
  return View<T>::adopt(first, {std::ssize(array_of(first, count, name)), 3});
}

ShipSpec from_c(const TwinbitShipSpec& given) {
  ShipSpec spec{
      .name = given.name == nullptr ? "" : given.name,
      .hull = choice_of(given.hull, "hull", HullKind::box, HullKind::wigley, HullKind::mesh),
      .mass = unless_zero(given.mass),
      .draft = unless_zero(given.draft),
      .added_mass = motions_of(given.added_mass, "added_mass"),
      .damping = motions_of(given.damping, "damping"),
      .position = {given.x, given.z},
      .direction = given.direction,
      .speed = given.speed,
      .method = choice_of(given.buoyancy, "buoyancy", BuoyancyMethod::hull, BuoyancyMethod::points),
      .forecast = unless_zero(given.forecast)};
  if (given.center_of_mass != nullptr)
    spec.center_of_mass = from_c(required(given.center_of_mass, "center_of_mass"));
  if (spec.hull != HullKind::mesh) {
    if (given.vertex_count != 0) refuse("there are vertices, but `hull` is not TWINBIT_HULL_MESH");
    spec.size = {given.length, given.height, given.beam};
    return spec;
  }
  if (given.height != 0 || given.beam != 0) refuse("a mesh takes a length, but no height or beam");
  spec.mesh = {triples_of(given.vertices, given.vertex_count, "vertices"),
               triples_of(given.triangles, given.triangle_count, "triangles")};
  spec.length = unless_zero(given.length);
  spec.forward = ModelAxis::plus_x;
  return spec;
}

template <class Ocean>
auto& fleet_of(Ocean* ocean) {
  return required(ocean, "ocean").simulation.fleet();
}

}  // namespace

void TwinbitOcean::describe_ships() {
  while (std::ssize(ship_texts) < simulation.fleet().size()) {
    const ShipSummary& summary = simulation.fleet().summary(static_cast<int>(ship_texts.size()));
    ship_texts.push_back({summary.name, lines_of(summary.warnings)});
  }
}

TwinbitStatus twinbit_ship_add(TwinbitOcean* ocean, const TwinbitShipSpec* spec, int32_t* ship) {
  return guarded([&] {
    const int number = required(ocean, "ocean").simulation.add_ship(from_c(read(spec, "spec")));
    ocean->describe_ships();
    if (ship != nullptr) *ship = number;
  });
}

TwinbitStatus twinbit_ship_count(const TwinbitOcean* ocean, int32_t* count) {
  return guarded([&] { required(count, "count") = fleet_of(ocean).size(); });
}

TwinbitStatus twinbit_ship_find(const TwinbitOcean* ocean, const char* name, int32_t* ship) {
  return guarded([&] {
    const auto& texts = required(ocean, "ocean").ship_texts;
    const auto found =
        std::ranges::find(texts, text_of(name, "name"), &TwinbitOcean::ShipText::name);
    if (found == texts.end()) {
      std::string names;
      for (const auto& text : texts) names += fmt::format(" '{}'", text.name);
      refuse("no ship is called '{}'; there are{}", name, names.empty() ? " none" : names);
    }
    required(ship, "ship") = static_cast<int32_t>(found - texts.begin());
  });
}

TwinbitStatus twinbit_ship_get_summary(const TwinbitOcean* ocean, int32_t ship,
                                       TwinbitShipSummary* summary) {
  return guarded([&] {
    const ShipSummary& ours = fleet_of(ocean).summary(ship);
    const TwinbitOcean::ShipText& text = ocean->ship_texts.at(ship);
    write({.name = text.name.c_str(),
           .warnings = text.warnings.c_str(),
           .length = ours.size[0],
           .height = ours.size[1],
           .beam = ours.size[2],
           .draft = ours.draft,
           .mass = ours.mass,
           .center_of_mass = to_c(ours.center_of_mass),
           .gyration = to_c(ours.gyration)},
          summary, "summary");
  });
}

TwinbitStatus twinbit_ship_get_state(const TwinbitOcean* ocean, int32_t ship,
                                     TwinbitShipState* state) {
  return guarded([&] {
    const ShipState ours = fleet_of(ocean).state(ship);
    write({.position = to_c(ours.position),
           .roll = ours.roll,
           .pitch = ours.pitch,
           .yaw = ours.yaw,
           .velocity = to_c(ours.velocity),
           .angular_velocity = to_c(ours.angular_velocity)},
          state, "state");
  });
}

TwinbitStatus twinbit_ship_set_state(TwinbitOcean* ocean, int32_t ship,
                                     const TwinbitShipState* state) {
  return guarded([&] { fleet_of(ocean).set_state(ship, from_c(read(state, "state"))); });
}

TwinbitStatus twinbit_ship_get_matrix(const TwinbitOcean* ocean, int32_t ship, double matrix[12]) {
  return guarded([&] {
    std::ranges::copy(fleet_of(ocean).model_matrix(ship), array_of(matrix, 12, "matrix").begin());
  });
}

TwinbitStatus twinbit_ship_set_speed(TwinbitOcean* ocean, int32_t ship, double speed) {
  return guarded([&] { fleet_of(ocean).set_speed(ship, speed); });
}

TwinbitStatus twinbit_ship_set_direction(TwinbitOcean* ocean, int32_t ship, double direction) {
  return guarded([&] { fleet_of(ocean).set_direction(ship, direction); });
}

TwinbitStatus twinbit_ship_set_route(TwinbitOcean* ocean, int32_t ship, const double* points,
                                     size_t count) {
  return guarded([&] {
    const auto route =
        array_of(reinterpret_cast<const std::array<double, 2>*>(points), count, "points");
    fleet_of(ocean).set_route(ship, {route.begin(), route.end()});
  });
}

TwinbitStatus twinbit_ship_set_thrust(TwinbitOcean* ocean, int32_t ship, double thrust) {
  return guarded([&] { fleet_of(ocean).set_thrust(ship, thrust); });
}

TwinbitStatus twinbit_ship_set_rudder(TwinbitOcean* ocean, int32_t ship, double rudder) {
  return guarded([&] { fleet_of(ocean).set_rudder(ship, rudder); });
}

TwinbitStatus twinbit_ship_get_forces(TwinbitOcean* ocean, int32_t ship,
                                      const TwinbitShipState* state, double time,
                                      TwinbitShipForces* forces) {
  return guarded([&] {
    Fleet& fleet = fleet_of(ocean);
    const ShipForces ours =
        fleet.forces(ship, ocean->simulation.sea(), from_c(read(state, "state")), time);
    write({.total = to_c(ours.total),
           .buoyancy = to_c(ours.buoyancy),
           .damping = to_c(ours.damping),
           .drive = to_c(ours.drive)},
          forces, "forces");
  });
}
