#include "controls/sea_control.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace twinbit::viewer {
namespace {

constexpr double kRadiansADegree = std::numbers::pi / 180;
constexpr double kMostPinch = 0.9;

double mean_direction(std::span<const Wave> waves) {
  double x = 0, z = 0;
  for (const Wave& wave : waves) {
    x += wave.amplitude * wave.amplitude * std::cos(wave.direction * kRadiansADegree);
    z += wave.amplitude * wave.amplitude * std::sin(wave.direction * kRadiansADegree);
  }
  return std::atan2(z, x) / kRadiansADegree;
}

}  // namespace

SeaControl::SeaControl(const SeaSpec& spec) : waves_(spec), pattern_{.water = spec.water} {
  const bool is_flat = waves_.summary().significant_height == 0;
  const Sea model =
      is_flat ? Sea({.water = spec.water, .spectra = {{.significant_height = 1, .peak_period = 6}}})
              : waves_;
  for (Wave wave : model.waves()) {
    const size_t index = pattern_.waves.size();
    if (!is_flat && index < spec.waves.size() && spec.waves[index].speed) {
      wave.period.reset();
    } else {
      wave.wavelength.reset();
      wave.speed.reset();
    }
    pattern_.waves.push_back(wave);
  }
  of_pattern_ = {model.summary().significant_height, model.summary().peak_period,
                 mean_direction(model.waves())};
  reached_ = of_pattern_;
  if (is_flat) reached_.height = 0;
  wanted_ = reached_;
}

void SeaControl::update(OceanSimulation& ocean) {
  if (fade_end_) {
    if (ocean.time() < *fade_end_) return;
    ocean.set_waves(waves_);
    fade_end_.reset();
  }
  if (wanted_ == reached_) return;
  const SeaSettings settings = std::exchange(wanted_, reached_);
  const Sea next = sea_for(settings);
  const double end = ocean.time() + kFadeSeconds;
  ocean.set_waves(Sea::fade(waves_, next, ocean.time(), end));
  waves_ = next;
  wanted_ = reached_ = settings;
  fade_end_ = end;
}

Sea SeaControl::sea_for(const SeaSettings& settings) const {
  if (settings.height == 0) return Sea({.water = pattern_.water});
  const double slower = settings.period / of_pattern_.period;
  SeaSpec spec = pattern_;
  for (Wave& wave : spec.waves) {
    wave.amplitude *= settings.height / of_pattern_.height;
    wave.direction += settings.direction - of_pattern_.direction;
    wave.steepness = 0;
    if (wave.period) *wave.period *= slower;
    if (wave.wavelength) *wave.wavelength *= slower * slower;
    if (wave.speed) *wave.speed *= slower;
  }
  // Waves with no steepness cannot loop, and tell their lengths, which depend on the depth.
  const Sea rounded(spec);
  double pinch = 0;
  for (size_t i = 0; i < spec.waves.size(); ++i) {
    const Wave& wave = rounded.waves()[i];
    pinch += pattern_.waves[i].steepness * wave.amplitude * 2 * std::numbers::pi /
             wave.wavelength.value_or(1);
  }
  for (size_t i = 0; i < spec.waves.size(); ++i) {
    spec.waves[i].steepness =
        pattern_.waves[i].steepness * kMostPinch / std::max(pinch, kMostPinch);
  }
  return Sea(spec);
}

}  // namespace twinbit::viewer
