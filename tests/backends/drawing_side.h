// The caller's side of a handover: a device of its own, and commands that read what it is handed.
#pragma once

#include <memory>

#include "backends/own_vulkan.h"
#include "backends/vulkan/vulkan_queue.h"
#include "twinbit/handover.h"

namespace twinbit::test {

/// The parameter names the device that computes.
class DrawingSide : public OwnVulkan {
 protected:
  void SetUp() override {
    try {
      Device::open("vulkan");
    } catch (const Error& error) {
      if (std::getenv("CI") != nullptr) throw;
      GTEST_SKIP() << error.what();
    }
    if (GetParam() == "cuda" && shares()) {
      create_info.enabledExtensionCount = vulkan::sharing_extensions().size();
      create_info.ppEnabledExtensionNames = vulkan::sharing_extensions().data();
    }
    OwnVulkan::SetUp();
    if (IsSkipped()) return;
    handles.get_instance_proc_addr = driver();
    adopted_ = std::make_unique<vulkan::AdoptedDevice>(handles);
    reader_ = std::make_unique<Stream>(drawing());
    gate_ = std::make_unique<detail::Timeline>(detail::resources_of("test", drawing())->gpu);
  }

  void TearDown() override {
    if (gate_) open_gate();
    reader_.reset();
    gate_.reset();
    adopted_.reset();
    OwnVulkan::TearDown();
  }

  /// Whether the device is made with the extensions for sharing.
  virtual bool shares() const {
    const detail::VulkanInstance& instance = detail::VulkanInstance::get();
    return std::ranges::any_of(Device::list(), [&](const DeviceStatus& each) {
      return each.name == "cuda:0" &&
             vulkan::is_same_card(Device::open("cuda"), instance.handle(), instance.devices()[0]);
    });
  }

  /// What stands between Twinbit and the loader, if anything.
  virtual PFN_vkGetInstanceProcAddr driver() const { return nullptr; }

  Device drawing() const { return adopted_->device(); }
  const Stream& reader() const { return *reader_; }

  /// Queues a copy of `drawn`, as a draw would read it, and gives the point at which it has run.
  vulkan::TimelinePoint read(const vulkan::TimelinePoint& ready, const vulkan::Place& drawn,
                             const AnyView& into) const {
    vulkan::wait_for(reader(), ready);
    detail::VulkanQueue& queue = detail::as_vulkan(reader().queue());
    uint64_t value = 0;
    queue.submit([&] {
      queue.commands().copy(drawn, vulkan::place_of(into), into.bytes());
      value = queue.commands().flush();
    });
    return {queue.timeline()->semaphore(), value};
  }

  AnyArray seen(const vulkan::TimelinePoint& ready, const vulkan::HandedArray& array) const {
    const AnyArray copied(array.written.type(), array.written.shape(), drawing());
    read(ready, array.drawn, copied);
    reader().wait();
    return copied.to(Device::cpu());
  }

  /// A point that only `open_gate` reaches.
  vulkan::TimelinePoint gate() const { return {gate_->semaphore(), 1}; }

  void open_gate() const {
    const VkSemaphoreSignalInfo open{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr,
                                     gate_->semaphore(), 1};
    if (gate_->reached() == 0) vk().SignalSemaphore(handles.device, &open);
  }

  bool is_reached(const vulkan::TimelinePoint& point) const {
    uint64_t value = 0;
    EXPECT_EQ(vk().GetSemaphoreCounterValue(handles.device, point.semaphore, &value), VK_SUCCESS);
    return value >= point.value;
  }

 private:
  std::unique_ptr<vulkan::AdoptedDevice> adopted_;
  std::unique_ptr<detail::Timeline> gate_;
  std::unique_ptr<Stream> reader_;
};

}  // namespace twinbit::test
