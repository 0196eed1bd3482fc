#pragma once

#include "twinbit/ships.h"

namespace twinbit::viewer {

/// The user's orders to one ship. It keeps the scene's own orders until it is given others.
class Helm {
 public:
  static constexpr double kMostRudder = 35;

  /// The fleet must outlive it.
  Helm(Fleet& fleet, int ship);

  int ship() const { return ship_; }
  double speed() const { return speed_; }
  double rudder() const { return rudder_; }
  /// What suits a hull of its length.
  double top_speed() const { return top_speed_; }

  /// These clamp the order.
  void set_speed(double speed);
  void set_rudder(double degrees);
  /// By whole notches, so that a stop and amidships can always be reached.
  void change_speed(int notches);
  void change_rudder(int notches);

 private:
  Fleet* fleet_;
  int ship_;
  double top_speed_;
  double speed_;
  double rudder_ = 0;
};

}  // namespace twinbit::viewer
