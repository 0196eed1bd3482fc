#include "ocean/ships/forecast.h"

#include <algorithm>

namespace twinbit::detail::ships {
namespace {

/// Adds each probe's y, times `sign`, to its depth and its pressure.
void add_heights(const Ship& ship, const Sounding& sounding, double sign, Sample* samples) {
  const Axes& axes = sounding.axes;
  const Vector upwards = Vector{axes.forward.y, axes.up.y, axes.starboard.y} * sign;
  const double origin = sign * sounding.position.y - dot(upwards, ship.center_of_mass);
  for (const Vector& probe : ship.probes()) {
    const auto height = static_cast<float>(origin + dot(upwards, probe));
    samples->depth += height;
    samples->pressure += height;
    ++samples;
  }
}

void mix_into(const Forecast& forecast, double time, Sample* samples) {
  const auto share = static_cast<float>((time - forecast.begin) / (forecast.end - forecast.begin));
  std::ranges::transform(
      forecast.first, forecast.last, samples,
      [&](const Sample& from, const Sample& to) { return mixed(from, to, share); });
}

}  // namespace

Forecast::Forecast(const Ship& ship)
    : first(ship.forecast > 0 ? ship.probes().size() : 0), last(first) {}

void Forecast::begin_at(double time) {
  if (is_known()) {
    mix_into(*this, time, first.data());
  } else {
    first = last;
  }
  begin = end = time;
}

void Forecast::end_with(const Ship& ship, const Sounding& sounding, const Sample* samples) {
  std::copy_n(samples, last.size(), last.begin());
  add_heights(ship, sounding, 1, last.data());
  end = sounding.time;
}

void Forecast::read(const Ship& ship, const Sounding& sounding, Sample* samples) const {
  mix_into(*this, sounding.time, samples);
  add_heights(ship, sounding, -1, samples);
}

Body coasted(const Body& body, double seconds) {
  return {body.position + body.velocity * seconds,
          body.attitude * Quaternion{1, body.spin * (seconds / 2)}, body.velocity, body.spin};
}

}  // namespace twinbit::detail::ships
