// The water at a ship's probes over a short time ahead, so that the sea need not be asked in each
// stage of each step. What the waves add to a probe's depth and pressure changes slowly, and is
// interpolated. What its own height adds, on which the ship's stability rests, is always exact.
#pragma once

#include "ocean/ships/sample.h"
#include "ocean/ships/ship.h"

namespace twinbit::detail::ships {

/// A ship, where and when it meets the water.
struct Sounding {
  int ship = 0;
  Vector position;
  Axes axes;
  double time = 0;
};

struct Forecast {
  /// With none for a ship that takes no forecasts.
  explicit Forecast(const Ship& ship);

  bool is_known() const { return end > begin; }
  void forget() { end = begin; }

  /// Keeps what it says of `time`, as its new beginning.
  void begin_at(double time);
  /// From the probes' samples.
  void end_with(const Ship& ship, const Sounding& sounding, const Sample* samples);
  /// A sample for each probe.
  void read(const Ship& ship, const Sounding& sounding, Sample* samples) const;

  double begin = 0, end = 0;
  std::vector<Sample> first, last;  ///< Their depths and pressures have each probe's y added.
};

/// Where a body would be after `seconds`, at its present velocity and spin.
Body coasted(const Body& body, double seconds);

}  // namespace twinbit::detail::ships
