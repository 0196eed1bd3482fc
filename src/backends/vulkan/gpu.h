#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "backends/vulkan/functions.h"

namespace twinbit::detail {

/// What paths, and the rest of the back end, need to know of a device.
struct GpuTraits {
  std::string description;
  int shared_bytes;
  int most_threads;      ///< In a group.
  uint32_t most_groups;  ///< In a dispatch.
  /// About how many threads keep it busy. Core Vulkan does not tell, so it goes by the kind.
  int64_t busy_threads;
  /// How many loop trips a thread may make, nested loops summed. lavapipe silently stops loops.
  int64_t most_trips;
  int64_t most_allocation_bytes;
  double timestamp_seconds;
  int timestamp_bits;
  bool is_software;
  bool shares_memory;  ///< With the CPU, as an integrated GPU does.
  bool rounds_on_request;
  bool keeps_specials_on_request;  ///< Signed zeros, infinities and NaNs.
};

/// An open Vulkan device and its hardware queues.
class Gpu {
 public:
  struct Lane {
    VkQueue queue = nullptr;
    std::mutex mutex;
  };

  /// Throws, naming what it lacks, if the device cannot serve.
  Gpu(const VulkanFunctions& functions, VkPhysicalDevice physical);

  const VulkanFunctions& vk;

  VkDevice device() const { return device_.get(); }
  const GpuTraits& traits() const { return traits_; }
  const VkPhysicalDeviceMemoryProperties& memory() const { return memory_; }
  uint32_t queue_family() const { return family_; }
  /// Streams take the hardware's queues in turn, so that they can run side by side.
  Lane& next_lane() { return lanes_[lanes_given_++ % lanes_.size()]; }

  template <class Info, class Handle>
  Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*,
                                                 const VkAllocationCallbacks*, Handle*),
                       typename Owned<Handle>::Destroy destroy, const Info& info,
                       const char* action) const {
    Handle handle{};
    check_vulkan(make(device(), &info, nullptr, &handle), action);
    return {device(), handle, destroy};
  }

 private:
  struct Closer {
    PFN_vkDestroyDevice destroy;
    void operator()(VkDevice device) const { destroy(device, nullptr); }
  };

  void open(VkPhysicalDevice physical);

  GpuTraits traits_;
  VkPhysicalDeviceMemoryProperties memory_{};
  uint32_t family_ = 0;
  std::unique_ptr<VkDevice_T, Closer> device_;
  std::deque<Lane> lanes_;
  std::atomic<size_t> lanes_given_ = 0;
};

}  // namespace twinbit::detail
