#include "ocean/ships/checks.h"

#include "core/fail.h"

namespace twinbit::detail::ships {
namespace {

constexpr double kShortest = 1e-3;
constexpr double kLongest = 1e4;
constexpr double kFastest = 1000;

void check_range(const char* name, double value, double least, double most) {
  if (value >= least && value <= most) return;
  refuse("{} is {}, but must be from {:g} to {:g}", name, value, least, most);
}

template <size_t N>
void check_range(const char* name, const std::array<double, N>& values, double least, double most) {
  for (const double value : values) {
    if (value >= least && value <= most) continue;
    refuse("{} holds {}, but each number must be from {:g} to {:g}", name, value, least, most);
  }
}

template <class T>
void check_range(const char* name, const std::optional<T>& value, double least, double most) {
  if (value) check_range(name, *value, least, most);
}

void check_hull(const ShipSpec& spec) {
  if (spec.hull == HullKind::mesh) {
    if (spec.size) refuse("size is for a box or a Wigley hull; a mesh is scaled by length");
    check_range("length", spec.length, kShortest, kLongest);
    return;
  }
  if (!spec.mesh.triangles.empty()) refuse("a mesh is given, but hull is not HullKind::mesh");
  if (spec.length || spec.forward || spec.up != ModelAxis::plus_y)
    refuse("length, up and forward are for a mesh; a built-in hull takes size");
  if (!spec.size) refuse("a built-in hull needs a size: its length, height and beam");
  check_range("size", *spec.size, kShortest, kLongest);
}

void check_orders(const ShipSpec& spec) {
  const bool has_route = !spec.route.empty();
  check_route(spec.route);
  if (spec.direction) check_direction(*spec.direction);
  if (spec.speed) check_speed(*spec.speed, has_route);
  if (spec.thrust) check_thrust(*spec.thrust);
  if (spec.rudder) check_rudder(*spec.rudder);
  if (spec.thrust && (has_route || spec.speed.value_or(0) != 0))
    refuse("thrust and {} are both given; give one", has_route ? "a route" : "speed");
  if (spec.rudder && has_route) refuse("rudder and a route are both given; give one");
}

}  // namespace

void check_spec(const ShipSpec& spec) {
  check_hull(spec);
  if (spec.mass && spec.draft) refuse("mass and draft are both given; each follows from the other");
  check_range("mass", spec.mass, 1e-9, 1e18);
  check_range("draft", spec.draft, 1e-6, kLongest);
  check_range("center_of_mass", spec.center_of_mass, -kLongest, kLongest);
  check_range("gyration", spec.gyration, 1e-4, kLongest);
  check_range("added_mass", spec.added_mass, 0, 100);
  check_range("damping", spec.damping, 0, 100);
  check_range("position", spec.position, -kFarthest, kFarthest);
  check_range("forecast", spec.forecast, 0, 1);
  check_orders(spec);
  if (spec.method == BuoyancyMethod::hull && !spec.points.empty())
    refuse("points are given, but the method is \"hull\"");
  for (const auto& point : spec.points) check_range("points", point, -kLongest, kLongest);
}

void check_state(const ShipState& state) {
  check_range("position", state.position, -kFarthest, kFarthest);
  check_range("roll", state.roll, -kFarthest, kFarthest);
  check_range("pitch", state.pitch, -kFarthest, kFarthest);
  check_range("yaw", state.yaw, -kFarthest, kFarthest);
  check_range("velocity", state.velocity, -10 * kFastest, 10 * kFastest);
  check_range("angular_velocity", state.angular_velocity, -10 * kFastest, 10 * kFastest);
}

void check_hull_size(const std::array<double, 3>& size) {
  check_range("the hull's size, in metres,", size, kShortest, kLongest);
}

void check_route(const std::vector<std::array<double, 2>>& route) {
  for (const auto& point : route) check_range("route", point, -kFarthest, kFarthest);
}

void check_direction(double direction) {
  check_range("direction", direction, -kFarthest, kFarthest);
}

void check_speed(double speed, bool has_route) {
  check_range(has_route ? "speed, on a route," : "speed", speed, has_route ? 0 : -kFastest,
              kFastest);
}

void check_thrust(double thrust) {
  check_range("thrust", thrust, -1e18, 1e18);
}

void check_rudder(double rudder) {
  check_range("rudder", rudder, -45, 45);
}

void check_time(double time) {
  check_range("time", time, -kFarthest, kFarthest);
}

}  // namespace twinbit::detail::ships
