#pragma once

#include "backends/vulkan/gpu.h"

namespace twinbit::detail {

/// Counts the submissions of a stream that have ended. Any thread may use it.
class Timeline {
 public:
  /// `exported` names the kinds of handle that another API may get of it.
  explicit Timeline(const Gpu& gpu, VkExternalSemaphoreHandleTypeFlags exported = 0);

  VkSemaphore semaphore() const { return semaphore_; }
  uint64_t reached() const;
  void wait(uint64_t value) const;
  /// Returns once `value` is reached or the device is lost, so that what the work used can go.
  void outlast(uint64_t value) const noexcept;

 private:
  VkResult try_to_wait(uint64_t value) const;

  const Gpu& gpu_;
  Owned<VkSemaphore> semaphore_;
};

}  // namespace twinbit::detail
