#include "backends/handover/frame_clock.h"

#include <cstring>

namespace twinbit::detail::handover {
namespace {

using Ticks = std::array<uint64_t, 2>;  // At the start and at the end.

}  // namespace

FrameClock::FrameClock(std::shared_ptr<VulkanResources> resources)
    : resources_(std::move(resources)),
      ticks_(resources_->gpu, kTimedFrames * sizeof(Ticks), MemoryUse::staging) {
  const Gpu& gpu = resources_->gpu;
  queries_ = gpu.create(gpu.vk.CreateQueryPool, gpu.vk.DestroyQueryPool,
                        VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                              .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                              .queryCount = 2 * kTimedFrames},
                        "creating a handover");
}

void FrameClock::start(VkCommandBuffer commands, int slot) const {
  const VulkanFunctions& vk = resources_->gpu.vk;
  vk.CmdResetQueryPool(commands, queries_, 2 * slot, 2);
  vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, 2 * slot);
}

void FrameClock::stop(VkCommandBuffer commands, int slot) const {
  const VulkanFunctions& vk = resources_->gpu.vk;
  vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries_, 2 * slot + 1);
  vk.CmdCopyQueryPoolResults(commands, queries_, 2 * slot, 2, ticks_.buffer(), slot * sizeof(Ticks),
                             sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}

double FrameClock::seconds(int slot) const {
  Ticks ticks{};
  std::memcpy(ticks.data(), ticks_.mapped() + slot * sizeof ticks, sizeof ticks);
  return resources_->gpu.seconds_between(ticks[0], ticks[1]);
}

}  // namespace twinbit::detail::handover
