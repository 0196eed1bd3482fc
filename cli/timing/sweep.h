// Times operations at rising sizes by the host's clock, as a caller who waits for each sees them.
#pragma once

#include <vector>

#include "timing/curves.h"
#include "timing/ladders.h"

namespace twinbit::cli {

struct SweepEffort {
  double seconds = 0;          ///< A point's calls are repeated for about this long.
  double slowest_seconds = 0;  ///< A curve ends at its first point that takes longer.
};

/// The first CPU among `devices` is the yardstick of time and bits, so a panel ends with its curve.
/// If there is none, one is opened with `cpu_options`. Prints an error for each result that
/// differs.
Sweep sweep(const std::vector<Ladder>& ladders, std::vector<Device> devices,
            const DeviceOptions& cpu_options, const SweepEffort& effort);

}  // namespace twinbit::cli
