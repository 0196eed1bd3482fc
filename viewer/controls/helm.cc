#include "controls/helm.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace twinbit::viewer {
namespace {

constexpr double kSpeedNotches = 10;
constexpr double kRudderNotch = 5;

double speed_ahead(const ShipState& state) {
  const double heading = state.yaw * std::numbers::pi / 180;
  return std::max(0.,
                  state.velocity[0] * std::cos(heading) + state.velocity[2] * std::sin(heading));
}

double moved_by(int notches, double notch, double value) {
  return (std::round(value / notch) + notches) * notch;
}

}  // namespace

// The top speed is at a Froude number of about 0.6.
Helm::Helm(Fleet& fleet, int ship)
    : fleet_(&fleet),
      ship_(ship),
      top_speed_(std::ceil(
          std::max(1.9 * std::sqrt(fleet.summary(ship).size[0]), speed_ahead(fleet.state(ship))))),
      speed_(speed_ahead(fleet.state(ship))) {}

void Helm::set_speed(double speed) {
  speed_ = std::clamp(speed, 0., top_speed_);
  // A route cannot be kept at no speed.
  if (speed_ == 0 && rudder_ == 0) fleet_->set_direction(ship_, fleet_->state(ship_).yaw);
  fleet_->set_speed(ship_, speed_);
}

void Helm::set_rudder(double degrees) {
  rudder_ = std::clamp(degrees, -kMostRudder, kMostRudder);
  fleet_->set_rudder(ship_, rudder_);
}

void Helm::change_speed(int notches) {
  set_speed(moved_by(notches, top_speed_ / kSpeedNotches, speed_));
}

void Helm::change_rudder(int notches) {
  set_rudder(moved_by(notches, kRudderNotch, rudder_));
}

}  // namespace twinbit::viewer
