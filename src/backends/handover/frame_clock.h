#pragma once

#include "backends/vulkan/memory_block.h"
#include "backends/vulkan/resources.h"

namespace twinbit::detail::handover {

/// Frames take this many sets of timestamps in turn, so that none is made in a steady loop.
constexpr int kTimedFrames = 8;

/// Times runs of commands. The device copies the timestamps out, as lavapipe answers
/// vkGetQueryPoolResults only once all of its queue has run.
class FrameClock {
 public:
  explicit FrameClock(std::shared_ptr<VulkanResources> resources);

  void start(VkCommandBuffer commands, int slot) const;
  void stop(VkCommandBuffer commands, int slot) const;
  /// Once those commands have run.
  double seconds(int slot) const;

 private:
  std::shared_ptr<VulkanResources> resources_;
  Owned<VkQueryPool> queries_;
  MemoryBlock ticks_;
};

}  // namespace twinbit::detail::handover
