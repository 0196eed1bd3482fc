#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "backends/vulkan/functions.h"
#include "twinbit/vulkan.h"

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
  bool has_rounded_doubles;        ///< float64 is enabled, and rounds to nearest on request.
  bool has_byte_dots;              ///< Dot products of packed int8 are enabled; not if adopted.
};

/// An open Vulkan device and its hardware queues.
class Gpu {
 public:
  struct Lane {
    VkQueue queue = nullptr;
    std::mutex mutex;
  };

  enum class Direction { upload, download };

  /// Throws, naming what it lacks, if the device cannot serve.
  Gpu(const VulkanFunctions& functions, VkPhysicalDevice physical);
  /// Likewise, on the caller's device and one queue of it.
  Gpu(const VulkanFunctions& functions, const vulkan::Handles& adopted);

  const VulkanFunctions vk;

  VkPhysicalDevice physical() const { return physical_; }
  /// Whether the caller made an adopted device with this extension.
  bool was_given(std::string_view extension) const;
  VkDevice device() const { return device_.get(); }
  const GpuTraits& traits() const { return traits_; }
  const VkPhysicalDeviceMemoryProperties& memory() const { return memory_; }
  /// From one timestamp to another, which may have wrapped.
  double seconds_between(uint64_t start, uint64_t end) const;
  /// That of `next_lane`, and then that of `bus_lane`, if any.
  const std::vector<uint32_t>& queue_families() const { return families_; }
  /// Streams take the hardware's queues in turn, so that they can run side by side.
  Lane& next_lane() { return lanes_[lanes_given_++ % lanes_.size()]; }
  /// The queue of a copy engine, which runs beside the shaders and, if there are two, beside the
  /// other direction. Null if there is none.
  Lane* bus_lane(Direction direction);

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
    PFN_vkDestroyDevice destroy;  // Null for the caller's device.
    void operator()(VkDevice device) const {
      if (destroy != nullptr) destroy(device, nullptr);
    }
  };

  void open(VkPhysicalDevice physical);

  VkPhysicalDevice physical_;
  std::vector<std::string> given_extensions_;
  std::shared_ptr<void> owner_;  // Of an adopted device.
  GpuTraits traits_;
  VkPhysicalDeviceMemoryProperties memory_{};
  std::vector<uint32_t> families_;
  std::unique_ptr<VkDevice_T, Closer> device_;
  std::deque<Lane> lanes_;
  std::deque<Lane> bus_lanes_;
  std::atomic<size_t> lanes_given_ = 0;
};

}  // namespace twinbit::detail
