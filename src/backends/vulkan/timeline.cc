#include "backends/vulkan/timeline.h"

#include <chrono>
#include <thread>

namespace twinbit::detail {

Timeline::Timeline(const Gpu& gpu, VkExternalSemaphoreHandleTypeFlags exported) : gpu_(gpu) {
  const VkExportSemaphoreCreateInfo handles{VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, nullptr,
                                            exported};
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .pNext = exported != 0 ? &handles : nullptr,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  semaphore_ = gpu.create(gpu.vk.CreateSemaphore, gpu.vk.DestroySemaphore,
                          VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
                          "creating a stream");
}

uint64_t Timeline::reached() const {
  uint64_t value = 0;
  const VkResult result = gpu_.vk.GetSemaphoreCounterValue(gpu_.device(), semaphore_, &value);
  // We never signal this value: it is a driver's way to end all waits on a lost device.
  check_vulkan(value == UINT64_MAX ? VK_ERROR_DEVICE_LOST : result, "queued work");
  return value;
}

void Timeline::wait(uint64_t value) const {
  check_vulkan(try_to_wait(value), "queued work");
  reached();  // A wait on a lost device is allowed to report success.
}

// A wait can itself fail for want of memory, and the work then runs on. The tries are bounded, as a
// destructor must not hang.
void Timeline::outlast(uint64_t value) const noexcept {
  constexpr int kMostTries = 500;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const VkResult result = try_to_wait(value);
    if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

VkResult Timeline::try_to_wait(uint64_t value) const {
  VkSemaphore handle = semaphore_;
  const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                 .semaphoreCount = 1,
                                 .pSemaphores = &handle,
                                 .pValues = &value};
  return gpu_.vk.WaitSemaphores(gpu_.device(), &info, UINT64_MAX);
}

}  // namespace twinbit::detail
