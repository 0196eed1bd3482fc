// Stands in for the Vulkan back end in a build without it.
#include "backends/vulkan/vulkan_processor.h"
#include "core/fail.h"

namespace twinbit::detail {

int vulkan_device_count() {
  return 0;
}

std::unique_ptr<Processor> open_vulkan(int /*index*/) {
  fail(ErrorKind::device_unavailable,
       "vulkan is not in this build: it needs CMake's -DTWINBIT_VULKAN=ON");
}

}  // namespace twinbit::detail
