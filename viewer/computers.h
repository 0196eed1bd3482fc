#pragma once

#include <string>
#include <vector>

#include "device_choice.h"
#include "twinbit/render.h"

namespace twinbit::viewer {

/// A place where frames can be computed.
struct Computer {
  std::string name;
  Placement placement;
};

struct Computers {
  std::vector<Computer> all;
  size_t chosen = 0;
};

/// The CPU, CUDA where there is a card, the device that draws, and whatever else --device names.
Computers find_computers(const Graphics& graphics, const cli::DeviceChoice& choice);

}  // namespace twinbit::viewer
