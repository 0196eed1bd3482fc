#include "render/run_up.h"

#include <fmt/core.h>

#include "print/terminal.h"

namespace twinbit::cli {

void run_up(World& world, double time, const std::stop_token& stop) {
  constexpr double kLongWait = 3600;  // Past this, a user could take the work for a hang.
  constexpr double kStageSeconds = 0.25;
  const OceanSpec& ocean = world.scene().ocean;
  if (ocean.ships.empty()) return world.advance_to(time);
  if (time > kLongWait) {
    print_warning(fmt::format("the ships are simulated up to {:.10g} s, in {:.0f} steps", time,
                              time / ocean.step));
  }
  ProgressBar bar(fmt::format("running up to {:.10g} s", time));
  while (world.time() < time && !stop.stop_requested()) {
    world.advance_to(std::min(world.time() + kStageSeconds, time));
    bar.show_share(world.time() / time);
  }
}

}  // namespace twinbit::cli
