#pragma once

#include "twinbit/placement.h"
#include "twinbit/twinbit_c.h"

struct TwinbitDevice {
  twinbit::Placement placement;
};

namespace twinbit::capi {

inline Placement placement_of(const TwinbitDevice* device) {
  return device == nullptr ? Placement(Device::cpu()) : device->placement;
}

}  // namespace twinbit::capi
