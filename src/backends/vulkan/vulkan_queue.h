#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "backends/vulkan/commands.h"
#include "backends/vulkan/resources.h"
#include "backends/vulkan/staging.h"
#include "core/backend.h"

namespace twinbit::detail {

/// A submission costs a GPU as much as a whole pass over a large image (18 us on an H100). So while
/// two are still pending, calls gather in the next, and a thread sends that when the older has run.
class VulkanQueue final : public Queue {
 public:
  /// `exported` is for its timeline.
  VulkanQueue(Device device, std::shared_ptr<VulkanResources> resources,
              VkExternalSemaphoreHandleTypeFlags exported = 0);
  ~VulkanQueue() override;

  const GpuTraits& traits() const { return gpu_.traits(); }
  const std::shared_ptr<VulkanResources>& resources() const { return resources_; }
  const std::shared_ptr<Timeline>& timeline() const { return commands_.timeline(); }
  /// For use inside `submit`, as is the next.
  Commands& commands() { return commands_; }
  /// While it is on, calls are sent only when something waits for them or marks them.
  void set_gathering(bool is_on) { is_gathering_ = is_on; }
  /// Whether the device's fma rounds once, for float32 or float64. For use inside `submit`.
  bool fuses(Type type) { return resources_->fusing.holds_for(type, *this); }
  /// What shaders call a pointer into one of this device's arrays.
  uint64_t address_of(const void* pointer) { return resources_->memory.place_of(pointer).address; }
  /// For the next `dispatch`.
  Commands::Parameters parameters(int64_t bytes) { return commands_.parameters(bytes); }
  void dispatch(const Program& program, uint64_t works, uint32_t work_count, int64_t groups);
  /// With push constants of the shader's own, and counts of groups that are within the limits.
  void dispatch(const Program& program, std::span<const std::byte> pushed,
                const std::array<uint32_t, 3>& groups);
  /// `owner`, if given, keeps the semaphore alive.
  void wait_for_point(const vulkan::TimelinePoint& point, std::shared_ptr<const void> owner);

  void submit(FunctionRef<void()> work) override;
  std::shared_ptr<Marker> record() override;
  void wait_for(Marker& marker) override;
  void wait() override;
  void release_finished() override;
  bool has_failed() const override { return commands_.has_failed(); }

  void hold(const std::shared_ptr<Buffer>& buffer) override { commands_.hold(buffer); }
  ScratchStack& scratch_stack() override { return scratch_; }
  void copy_within(const AnyView& from, const AnyView& to) override;
  void upload(const void* host, void* device, int64_t bytes) override;
  void download(const void* device, void* host, int64_t bytes) override;

 private:
  VulkanStaging& staging();
  void copy_run(const vulkan::Place& from, const vulkan::Place& to, int64_t bytes);
  void send_soon();
  bool has_sender();
  void send_when_due();

  std::shared_ptr<VulkanResources> resources_;
  Gpu& gpu_;
  Pipelines& pipelines_;
  std::mutex mutex_;
  std::condition_variable has_gathered_;
  std::thread sender_;
  bool is_gathering_ = false;
  bool is_closing_ = false;
  ScratchStack scratch_;
  std::unique_ptr<VulkanStaging> staging_;
  Commands commands_;  // Last, as it waits for the work that uses the rest.
};

/// For a queue of the Vulkan back end.
inline VulkanQueue& as_vulkan(Queue& queue) {
  return static_cast<VulkanQueue&>(queue);
}

}  // namespace twinbit::detail
