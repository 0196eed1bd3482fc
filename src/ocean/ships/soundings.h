#pragma once

#include "ocean/ships/buoyancy.h"
#include "ocean/ships/forecast.h"

namespace twinbit::detail::ships {

/// Asks the sea for the probes of many ships in one call, which fills the SIMD lanes however few
/// probes each has.
class Soundings {
 public:
  /// With room for all of `ships` at once.
  Soundings(const std::vector<Ship>& ships, Device device);

  Device device() const { return device_; }
  void set_device(Device device) { device_ = device; }
  void clear() { asked_.clear(); }
  void add(int ship, const Body& body, double time) {
    asked_.push_back({ship, body.position, axes_of(body.attitude), time});
  }

  /// Calls `use(sounding, immersion)` for each that was added, in order.
  template <class Use>
  void take(const std::vector<Ship>& ships, const Sea& sea, const Use& use) {
    const Sample* samples = probe(ships, sea);
    for (const Sounding& sounding : asked_) {
      const Ship& ship = ships[sounding.ship];
      use(sounding, immersion_of(ship, sounding.axes, interpolated(ship, samples)));
      samples += ship.probes().size();
    }
  }

  /// With no call on the sea.
  Immersion foreseen(const Ship& ship, const Sounding& sounding, const Forecast& forecast);
  /// Ends the forecast of each that was added, with what the sea says.
  void end_forecasts(const std::vector<Ship>& ships, const Sea& sea, std::span<Forecast> forecasts);

 private:
  const Sample* probe(const std::vector<Ship>& ships, const Sea& sea);
  const Sample* interpolated(const Ship& ship, const Sample* samples);

  Device device_;
  std::vector<Sounding> asked_;
  Array<double> points_;
  Array<int32_t> sources_;  // A ship does not feel its own wake.
  std::vector<Sample> samples_;
  View<float> results_;  // Onto the samples.
  std::vector<Sample> at_vertices_;
};

}  // namespace twinbit::detail::ships
