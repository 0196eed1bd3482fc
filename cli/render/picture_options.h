// What `render` and `view` have in common.
#pragma once

#include <optional>

#include "command.h"
#include "device_choice.h"
#include "twinbit/handover.h"

namespace twinbit::cli {

/// Their present values are the defaults.
Option size_option(const std::string& what, int& width, int& height);
Option grid_option(int& sea_grid);
Option time_option(std::optional<double>& time);

/// The first GPU that --device names, whose card is to draw.
std::optional<Device> named_card(const DeviceChoice& choice);

/// As in "shared_memory".
std::string route_name(vulkan::Route route);
/// As in "1.5 MiB".
std::string bytes_text(int64_t bytes);

}  // namespace twinbit::cli
