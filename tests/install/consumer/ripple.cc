// Prints each usable device, with the hash of what a kernel gives there.
#include "ripple.h"

#include <iostream>

#include "twinbit/kernel.h"

using namespace twinbit;

int main() try {
  for (const DeviceStatus& status : Device::list()) {
    if (!status.problem.empty()) continue;
    const Array<float> heights({480, 640});
    launch<consumer::ripple>(Device::open(status.name), {480, 640}, 25.f, heights);
    std::cout << status.name << ' ' << std::hex << hash(heights) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
