#include "ocean/ships/soundings.h"

#include <algorithm>

namespace twinbit::detail::ships {

Soundings::Soundings(const std::vector<Ship>& ships, Device device) : device_(device) {
  int64_t count = 0;
  for (const Ship& ship : ships) {
    count += std::ssize(ship.probes());
    if (ship.lattice() != nullptr)
      at_vertices_.resize(std::max(at_vertices_.size(), ship.hull->surface.vertices.size()));
  }
  if (count == 0) return;
  asked_.reserve(ships.size());
  points_ = Array<double>({count, 4});
  sources_ = Array<int32_t>({count});
  samples_.resize(count);
  static_assert(sizeof(Sample) == 5 * sizeof(float));
  results_ = AnyView::adopt(static_cast<void*>(samples_.data()), Type::float32, {count, 5});
}

const Sample* Soundings::interpolated(const Ship& ship, const Sample* samples) {
  const Lattice* lattice = ship.lattice();
  if (lattice == nullptr) return samples;
  lattice->interpolate(samples, at_vertices_.data());
  return at_vertices_.data();
}

Immersion Soundings::foreseen(const Ship& ship, const Sounding& sounding,
                              const Forecast& forecast) {
  forecast.read(ship, sounding, samples_.data());
  return immersion_of(ship, sounding.axes, interpolated(ship, samples_.data()));
}

void Soundings::end_forecasts(const std::vector<Ship>& ships, const Sea& sea,
                              std::span<Forecast> forecasts) {
  const Sample* samples = probe(ships, sea);
  for (const Sounding& sounding : asked_) {
    forecasts[sounding.ship].end_with(ships[sounding.ship], sounding, samples);
    samples += ships[sounding.ship].probes().size();
  }
}

const Sample* Soundings::probe(const std::vector<Ship>& ships, const Sea& sea) {
  if (asked_.empty()) return nullptr;
  double* row = points_.data();
  int32_t* source = sources_.data();
  for (const Sounding& sounding : asked_) {
    const Ship& ship = ships[sounding.ship];
    // Copies, which the stores below cannot alias.
    const Axes axes = sounding.axes;
    const Vector origin = sounding.position - axes.from_ship(ship.center_of_mass);
    for (const Vector& probe : ship.probes()) {
      const Vector point = origin + axes.from_ship(probe);
      for (const double number : {point.x, point.y, point.z, sounding.time}) *row++ = number;
      *source++ = sounding.ship;
    }
  }
  const int64_t count = (row - points_.data()) / 4;
  probe_underwater(device_, sea, points_.slice(0, 0, count), sources_.slice(0, 0, count),
                   results_.slice(0, 0, count));
  return samples_.data();
}

}  // namespace twinbit::detail::ships
