#pragma once

#include <stop_token>

#include "twinbit/world.h"

namespace twinbit::cli {

/// Advances the world, with a progress bar, unless it is stopped on the way.
void run_up(World& world, double time, const std::stop_token& stop = {});

}  // namespace twinbit::cli
