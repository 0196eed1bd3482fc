#pragma once

#include "twinbit/placement.h"

namespace twinbit::detail {

/// The part of a `Placement` that a plain device or stream lacks.
struct Policy {
  PlacementOptions options;
  /// Those to choose among. If there are none, the library finds them.
  std::vector<Device> devices;
  bool splits = false;
  Device cpu = Device::cpu();  ///< With the options' threads.
};

}  // namespace twinbit::detail
