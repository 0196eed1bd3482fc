#include "device.h"

#include "arguments.h"
#include "boundary.h"

using namespace twinbit;
using namespace twinbit::capi;

TwinbitStatus twinbit_device_open(const char* name, int32_t threads, TwinbitDevice** device) {
  return guarded([&] {
    create(device, "device", [&] {
      return TwinbitDevice{Placement::parse(text_of(name, "name"), {.threads = threads})};
    });
  });
}

void twinbit_device_destroy(TwinbitDevice* device) {
  delete device;
}
