#pragma once

#include "ocean/ships/saved_state.h"
#include "ocean/ships/soundings.h"

namespace twinbit::detail::ships {

/// As in `ship "barge"`, or `ship 2` for the third if it has no name.
std::string label_of(const std::string& name, size_t index);

Vector current_of(const Sea& sea);

/// The classical Runge-Kutta method, with all ships in each stage together. How a ship's step is
/// cut into parts depends on that ship alone.
class Stepper {
 public:
  explicit Stepper(const std::vector<Ship>& ships);

  /// If it throws, `state` is as it was.
  void step(const std::vector<Ship>& ships, const Sea& sea, double seconds, Soundings& soundings,
            FleetState& state);

 private:
  struct Work {
    Progress start;  ///< Of this part.
    Progress stage;  ///< Where the rate is taken next.
    Body end;        ///< The start, and the weighted rates so far.
    double elapsed = 0;
    double part = 0;
    bool is_last_part = false;
  };

  void renew_forecasts(const std::vector<Ship>& ships, const Sea& sea, double seconds,
                       Soundings& soundings, const FleetState& state);
  void take_parts(const std::vector<Ship>& ships, const Sea& sea, Soundings& soundings,
                  const FleetState& state);

  std::vector<Work> work_;
  std::vector<Forecast> forecasts_;  // The state's are replaced only once a step has been taken.
  std::vector<int> unfinished_;
};

}  // namespace twinbit::detail::ships
