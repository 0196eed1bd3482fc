#pragma once

#include "backends/vulkan/resources.h"
#include "backends/vulkan/timeline.h"
#include "core/backend.h"

namespace twinbit::detail {

/// A value of a stream's timeline, and the time at which it was reached.
class VulkanMarker final : public Marker {
 public:
  VulkanMarker(std::shared_ptr<VulkanResources> resources, std::shared_ptr<Timeline> timeline);
  ~VulkanMarker() override;

  bool done() override { return timeline_->reached() >= value_; }
  void wait() override { timeline_->wait(value_); }
  double seconds_since(const Marker& start) override;

  bool is_of(const VulkanResources& resources) const { return &resources == resources_.get(); }
  const std::shared_ptr<Timeline>& timeline() const { return timeline_; }
  vulkan::TimelinePoint point() const { return {timeline_->semaphore(), value_}; }

  void write_time(VkCommandBuffer commands) const;
  void set_value(uint64_t value) { value_ = value; }

 private:
  uint64_t ticks() const;

  std::shared_ptr<VulkanResources> resources_;
  std::shared_ptr<Timeline> timeline_;
  Owned<VkQueryPool> timestamp_;
  uint64_t value_ = 0;
};

}  // namespace twinbit::detail
