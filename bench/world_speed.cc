// The host's time for the scene that the argument names, and for walkers, on one core.
#include <fmt/core.h>

#include <ctime>

#include "twinbit/scene.h"

using namespace twinbit;

namespace {

constexpr int kFrames = 600;
constexpr double kWakesGrown = 25;

/// By the processor's time, which other programs disturb less than they do the clock's.
template <class Work>
double seconds_for(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void report_ocean(const char* name, OceanSpec spec, double forecast, std::optional<FoamSpec> foam) {
  for (ShipSpec& ship : spec.ships) ship.forecast = forecast;
  spec.foam = foam;
  OceanSimulation ocean(spec, Device::open("cpu", {.threads = 1}));
  ocean.advance_to(kWakesGrown);
  const double seconds = seconds_for([&] {
    for (int frame = 0; frame < kFrames; ++frame) ocean.step();
  });
  fmt::print("| a step of {} ships, {} | {:.3g} |\n", spec.ships.size(), name,
             1e3 * seconds / kFrames);
}

void report_crowds(const std::vector<CrowdSpec>& specs) {
  double seconds = 0;
  for (const CrowdSpec& spec : specs) {
    Walkers walkers(spec.model, spec.walkers);
    double time = kWakesGrown;
    walkers.advance_to(time);
    seconds += seconds_for([&] {
      for (int frame = 0; frame < kFrames; ++frame) walkers.advance_to(time += 1. / 60);
    });
  }
  fmt::print("| a frame of its crowds | {:.3g} |\n", 1e3 * seconds / kFrames);
}

void report_walkers(int64_t count) {
  const Model figure(walking_figure());
  Walkers walkers(
      figure,
      {.count = count,
       .clips = {{figure.clip("walk"), 7}, {figure.clip("run"), 1}, {figure.clip("idle"), 2}}});
  double time = 0;
  const double leap = seconds_for([&] { walkers.advance_to(time += 600); });
  const double seconds = seconds_for([&] {
    for (int frame = 0; frame < kFrames; ++frame) walkers.advance_to(time += 1. / 60);
  });
  fmt::print("| a frame of {} walkers | {:.3g} |\n", count, 1e3 * seconds / kFrames);
  fmt::print("| their leap of 600 s | {:.3g} |\n", 1e3 * leap);
}

}  // namespace

int main(int count, char** arguments) try {
  const Scene scene = read_scene(count > 1 ? arguments[1] : "examples/scenes/harbour.toml");
  const OceanSpec& ocean = scene.ocean;
  fmt::print("| work | ms |\n");
  report_ocean("with no forecast", ocean, 0, {});
  report_ocean("with a forecast of 0.1 s", ocean, 0.1, {});
  report_ocean("with that and foam", ocean, 0.1, ocean.foam.value_or(FoamSpec{}));
  report_crowds(scene.crowds);
  for (const int64_t walkers : {16'384, 1'000'000}) report_walkers(walkers);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
