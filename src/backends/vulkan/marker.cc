#include "backends/vulkan/marker.h"

namespace twinbit::detail {
namespace {

constexpr size_t kMostSpareQueries = 64;

}  // namespace

VulkanMarker::VulkanMarker(std::shared_ptr<VulkanResources> resources,
                           std::shared_ptr<Timeline> timeline)
    : resources_(std::move(resources)), timeline_(std::move(timeline)) {
  SpareQueries& spare = resources_->spare_queries;
  const std::lock_guard lock(spare.mutex);
  if (!spare.pools.empty()) {
    timestamp_ = std::move(spare.pools.back());
    spare.pools.pop_back();
    return;
  }
  spare.pools.reserve(kMostSpareQueries);  // So that the destructor cannot fail.
  const Gpu& gpu = resources_->gpu;
  timestamp_ = gpu.create(gpu.vk.CreateQueryPool, gpu.vk.DestroyQueryPool,
                          VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                .queryCount = 1},
                          "creating an event");
}

VulkanMarker::~VulkanMarker() {
  SpareQueries& spare = resources_->spare_queries;
  const std::lock_guard lock(spare.mutex);
  if (spare.pools.size() < kMostSpareQueries) spare.pools.push_back(std::move(timestamp_));
}

double VulkanMarker::seconds_since(const Marker& start) {
  return resources_->gpu.seconds_between(static_cast<const VulkanMarker&>(start).ticks(), ticks());
}

void VulkanMarker::write_time(VkCommandBuffer commands) const {
  const VulkanFunctions& vk = resources_->gpu.vk;
  vk.CmdResetQueryPool(commands, timestamp_, 0, 1);
  vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamp_, 0);
}

uint64_t VulkanMarker::ticks() const {
  const Gpu& gpu = resources_->gpu;
  uint64_t count = 0;
  check_vulkan(
      gpu.vk.GetQueryPoolResults(gpu.device(), timestamp_, 0, 1, sizeof count, &count, sizeof count,
                                 VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
      "timing events");
  return count;
}

}  // namespace twinbit::detail
