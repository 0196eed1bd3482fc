#include <algorithm>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/portable_math.h"
#include "ocean/ships/checks.h"
#include "ocean/ships/dynamics.h"
#include "ocean/ships/stepper.h"

namespace twinbit {
namespace {

using namespace detail;
using namespace detail::ships;

/// Adds the ship's name to what `work` throws.
template <class Work>
void for_ship(const std::string& name, size_t index, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    fail(error.kind(), "{}: {}", label_of(name, index), error.what());
  }
}

/// Lies along the surface and turns with it, so that a ship does not start with a drop.
Body afloat(const ShipSpec& spec, const Ship& ship, const Sea& sea, double time) {
  const double yaw = first_direction(spec, ship, current_of(sea));
  const Vector position{spec.position[0], 0, spec.position[1]};
  const Vector ahead = heading_of(yaw);
  const Vector abeam{-ahead.z, 0, ahead.x};
  const Vector reach = ship.hull->size / 4;
  const auto water_at = [&](const Vector& offset) {
    return sea.probe(position.x + offset.x, position.z + offset.z, time);
  };
  const WaterPoint bow = water_at(ahead * reach.x);
  const WaterPoint stern = water_at(ahead * -reach.x);
  const WaterPoint starboard = water_at(abeam * reach.z);
  const WaterPoint port = water_at(abeam * -reach.z);
  const double height = (double{bow.height} + stern.height + starboard.height + port.height) / 4;

  Body body = body_of(
      {.position = {position.x, height + ship.center_of_mass.y - ship.waterline, position.z},
       .roll = degrees_of(port.height - starboard.height, 2 * reach.z),
       .pitch = degrees_of(bow.height - stern.height, 2 * reach.x),
       .yaw = yaw});
  body.spin = {(port.velocity[1] - starboard.velocity[1]) / (2 * reach.z), 0,
               (bow.velocity[1] - stern.velocity[1]) / (2 * reach.x)};
  return body;
}

Load load_of(const Wrench& wrench, const Axes& axes) {
  return {array_of(axes.from_ship(wrench.force)), array_of(axes.from_ship(wrench.torque))};
}

}  // namespace

struct Fleet::Parts {
  Water water;
  std::vector<Ship> ships;
  FleetState state;
  uint64_t fingerprint = 0;
  Soundings soundings;
  Stepper stepper;
  std::vector<Body> bodies;  // For `forces`.

  /// Ships that are afloat already, and then those of `specs`.
  static std::unique_ptr<Parts> launch(std::vector<Ship> ships, FleetState state,
                                       std::span<const ShipSpec> specs, const Sea& sea,
                                       Device device);

  const Ship& ship(int index) const {
    if (index < 0 || index >= std::ssize(ships))
      refuse("Fleet: there is no ship {}, as there are {}, counted from 0", index, ships.size());
    return ships[index];
  }

  template <class Work>
  void with_orders(int index, const Work& work) {
    const StandardFloatMode mode;
    const std::string& name = ship(index).summary.name;
    for_ship(name, index, [&] { work(state.orders[index]); });
  }

  void require_same_water(const Sea& sea) const {
    if (sea.water().gravity == water.gravity && sea.water().density == water.density) return;
    refuse(
        "Fleet: the sea's gravity and density are {} and {}, but the ships were made for {} and {}",
        sea.water().gravity, sea.water().density, water.gravity, water.density);
  }

  /// For the ships from `first` on.
  void forces(int first, const Sea& sea, std::span<const ShipState> states, double time,
              std::span<ShipForces> results) {
    const StandardFloatMode mode;
    require_same_water(sea);
    check_time(time);
    soundings.clear();
    bodies.clear();
    for (int index = first; index < first + std::ssize(states); ++index) {
      for_ship(ship(index).summary.name, index, [&] { check_state(states[index - first]); });
      bodies.push_back(body_of(states[index - first]));
      soundings.add(index, bodies.back(), time);
    }
    soundings.take(ships, sea, [&](const Sounding& sounding, const Immersion& immersion) {
      const int index = sounding.ship;
      const Progress progress{bodies[index - first], state.progress[index].waypoint};
      const Wrenches wrenches = wrenches_on(ships[index], state.orders[index], progress,
                                            sounding.axes, immersion, current_of(sea));
      results[index - first] = {
          load_of(wrenches.buoyancy, sounding.axes), load_of(wrenches.damping, sounding.axes),
          load_of(wrenches.drive, sounding.axes), load_of(wrenches.total(), sounding.axes)};
    });
  }
};

std::unique_ptr<Fleet::Parts> Fleet::Parts::launch(std::vector<Ship> ships, FleetState state,
                                                   std::span<const ShipSpec> specs, const Sea& sea,
                                                   Device device) {
  const StandardFloatMode mode;
  check_time(state.time);
  const auto first_new = static_cast<int>(ships.size());
  Hulls hulls;
  for (const ShipSpec& spec : specs) {
    for_ship(spec.name, ships.size(),
             [&] { ships.push_back(make_ship(spec, sea.water(), hulls)); });
    state.orders.push_back(orders_of(spec, ships.back()));
    state.forecasts.emplace_back(ships.back());
    state.progress.push_back({afloat(spec, ships.back(), sea, state.time)});
    pass_waypoints(ships.back(), state.orders.back(), state.progress.back());
  }
  Soundings soundings(ships, device);
  for (int index = first_new; index < std::ssize(ships); ++index)
    soundings.add(index, state.progress[index].body, state.time);
  soundings.take(ships, sea, [&](const Sounding& sounding, const Immersion& immersion) {
    Progress& progress = state.progress[sounding.ship];
    const Helm helm = helm_of(ships[sounding.ship], state.orders[sounding.ship], progress,
                              sounding.axes, current_of(sea));
    progress.body.velocity = immersion.water_velocity + sounding.axes.forward * helm.speed;
  });
  const uint64_t fingerprint = fingerprint_of(ships);
  Stepper stepper(ships);
  return std::make_unique<Parts>(Parts{sea.water(), std::move(ships), std::move(state), fingerprint,
                                       std::move(soundings), std::move(stepper)});
}

Fleet::Fleet(const std::vector<ShipSpec>& specs, const Sea& sea, double time,
             const Placement& where)
    : parts_(Parts::launch({}, {.time = time}, specs, sea, where.device_for(Device::cpu()))) {}

Fleet::Fleet(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Fleet Fleet::with_ship(const ShipSpec& spec, const Sea& sea) const {
  parts_->require_same_water(sea);
  return Fleet(
      Parts::launch(parts_->ships, parts_->state, {&spec, 1}, sea, parts_->soundings.device()));
}

Fleet::~Fleet() = default;
Fleet::Fleet(Fleet&& other) noexcept = default;
Fleet& Fleet::operator=(Fleet&& other) noexcept = default;

void Fleet::move_to(const Placement& where) {
  parts_->soundings.set_device(where.device_for(Device::cpu()));
}

int Fleet::size() const {
  return static_cast<int>(parts_->ships.size());
}

double Fleet::time() const {
  return parts_->state.time;
}

const ShipSummary& Fleet::summary(int ship) const {
  return parts_->ship(ship).summary;
}

ShipState Fleet::state(int ship) const {
  const StandardFloatMode mode;
  parts_->ship(ship);
  return state_of(parts_->state.progress[ship].body);
}

std::array<double, 12> Fleet::model_matrix(int ship) const {
  const StandardFloatMode mode;
  const Ship& made = parts_->ship(ship);
  const Hull& hull = *made.hull;
  const Body& body = parts_->state.progress[ship].body;
  const Axes axes = axes_of(body.attitude);
  const auto column = [&](const Vector& axis) {
    return axes.from_ship(hull.in_model.to_ship(axis * hull.scale));
  };
  const Vector x = column({1, 0, 0});
  const Vector y = column({0, 1, 0});
  const Vector z = column({0, 0, 1});
  const Vector origin = body.position - axes.from_ship(hull.offset + made.center_of_mass);
  return {x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z};
}

void Fleet::step(const Sea& sea, double seconds) {
  const StandardFloatMode mode;
  if (!(seconds > 0)) refuse("Fleet::step: the step is {} s, but must be more than 0", seconds);
  check_time(time() + seconds);
  parts_->require_same_water(sea);
  parts_->stepper.step(parts_->ships, sea, seconds, parts_->soundings, parts_->state);
}

void Fleet::set_state(int ship, const ShipState& state) {
  parts_->with_orders(ship, [&](const Orders& orders) {
    check_state(state);
    Progress& progress = parts_->state.progress[ship];
    progress.body = body_of(state);
    parts_->state.forecasts[ship].forget();
    pass_waypoints(parts_->ships[ship], orders, progress);
  });
}

void Fleet::set_speed(int ship, double speed) {
  parts_->with_orders(ship, [&](Orders& orders) {
    const bool has_arrived = parts_->state.progress[ship].waypoint >= orders.route.size();
    const bool is_on_route = orders.steering == Steering::route && !has_arrived;
    check_speed(speed, is_on_route);
    orders.engine = Engine::speed;
    orders.speed = speed;
    const bool is_turning = orders.steering == Steering::rudder && orders.rudder_sine != 0;
    if (is_on_route || is_turning || orders.steering == Steering::heading) return;
    orders.steering = Steering::heading;
    orders.heading = heading_of(state(ship).yaw);
  });
}

void Fleet::set_direction(int ship, double direction) {
  parts_->with_orders(ship, [&](Orders& orders) {
    check_direction(direction);
    orders.steering = Steering::heading;
    orders.heading = heading_of(direction);
  });
}

void Fleet::set_route(int ship, const std::vector<std::array<double, 2>>& route) {
  parts_->with_orders(ship, [&](Orders& orders) {
    check_route(route);
    orders.route = route;
    if (orders.engine != Engine::speed || orders.speed <= 0)
      orders.speed = cruising_speed(parts_->ships[ship]);
    orders.engine = Engine::speed;
    orders.steering = Steering::route;
    parts_->state.progress[ship].waypoint = 0;
    pass_waypoints(parts_->ships[ship], orders, parts_->state.progress[ship]);
  });
}

void Fleet::set_thrust(int ship, double thrust) {
  parts_->with_orders(ship, [&](Orders& orders) {
    check_thrust(thrust);
    orders.engine = Engine::thrust;
    orders.thrust = thrust;
    if (orders.steering == Steering::rudder) return;
    orders.steering = Steering::rudder;
    orders.rudder_sine = 0;
  });
}

void Fleet::set_rudder(int ship, double rudder) {
  parts_->with_orders(ship, [&](Orders& orders) {
    check_rudder(rudder);
    orders.steering = Steering::rudder;
    orders.rudder_sine = portable::sin_turns(rudder / 360);
  });
}

ShipForces Fleet::forces(int ship, const Sea& sea, const ShipState& state, double time) {
  ShipForces result;
  parts_->ship(ship);
  parts_->forces(ship, sea, {&state, 1}, time, {&result, 1});
  return result;
}

void Fleet::forces(const Sea& sea, std::span<const ShipState> states, double time,
                   std::span<ShipForces> results) {
  if (std::ssize(states) != size() || std::ssize(results) != size()) {
    refuse("Fleet::forces: there are {} states and {} results, but {} ships", states.size(),
           results.size(), size());
  }
  parts_->forces(0, sea, states, time, results);
}

std::vector<std::byte> Fleet::save() const {
  return encode(parts_->state, parts_->fingerprint);
}

void Fleet::restore(std::span<const std::byte> saved) {
  const StandardFloatMode mode;
  parts_->state = decode(saved, parts_->fingerprint, parts_->ships);
}

}  // namespace twinbit
