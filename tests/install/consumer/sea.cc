// Prints each usable device, with the hash of a sea that it computed.
#include <iostream>

#include "twinbit/twinbit.h"

using namespace twinbit;

int main() try {
  const Sea sea({.spectra = {{.significant_height = 3, .peak_period = 9}}});
  for (const DeviceStatus& status : Device::list()) {
    if (!status.problem.empty()) continue;
    const Array<float> grid =
        sea_grid(sea, {.x1 = 64, .z1 = 64}, 1.5, 16, 16, Device::open(status.name));
    std::cout << status.name << ' ' << std::hex << hash(grid) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
