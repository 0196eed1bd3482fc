// A walker's life is a chain of legs, each an arc and then a straight line. One leg follows from
// the last alone, with no help from a `Crowd`, so those that no frame shows cost little.
#pragma once

#include "core/random.h"
#include "crowd/walkers/ground.h"
#include "twinbit/walkers.h"

namespace twinbit::detail::walking {

/// An activity, as a walker of the usual size and pace does it.
struct Gait {
  int clip = kRestPose;
  double period = 0;
  double shares_so_far = 0;  ///< Of all, with its own.
  /// Otherwise it is steered, and so its speed does not fade in or out.
  bool has_root_motion = false;
  double speed = 0;     ///< In metres a second.
  double sideways = 0;  ///< The angle from the way that it faces to the way that it goes.
  Point way{1, 0};      ///< The direction at that angle.
};

struct Stance {
  Point place;
  double facing = 0;  ///< In turns, as all angles here are.
  double phase = 0;   ///< The share of its clip's loop that has passed.
};

struct Motion {
  int gait = 0;
  double rate = 1;  ///< Of its clip.
};

struct Leg {
  double start = 0, end = 0;
  Stance first;
  Motion before, motion;
  double fade = 0;
  double turn = 0, turn_seconds = 0;
};

struct Walker {
  Random random{0};
  float stature = 1, pace = 1;
  double spell_end = 0;  ///< When it chooses its next activity.
  Leg leg;
};

class Planner {
 public:
  static constexpr double kLongestLeg = 32;

  /// Throws, naming the cause, if the spec is not sound.
  Planner(const Model& model, const WalkersSpec& spec);

  const Ground& ground() const { return ground_; }
  const Gait& gait(const Motion& motion) const { return gaits_[motion.gait]; }
  /// That no walker stands over, in its rest pose.
  double height() const;

  /// On the leg that it is on at time 0.
  Walker walker(int64_t index) const;
  /// Puts it on the leg that it is on at `time`.
  void advance(Walker& walker, double time) const;

 private:
  struct Course;

  int choose_gait(Random& random) const;
  double speed_of(const Walker& walker, const Motion& motion) const;
  double margin_for(double speed) const;
  Point lag_of(const Walker& walker) const;
  Stance last_stance(const Walker& walker) const;
  Course choose_course(Walker& walker, const Clearance& clearance, double wanted) const;
  void begin_leg(Walker& walker) const;

  std::array<double, 3> size_;  // Of the scaled model.
  Ground ground_;
  std::vector<Gait> gaits_;
  std::vector<Point> rows_;
  std::optional<double> facing_;
  uint64_t seed_;
};

}  // namespace twinbit::detail::walking
