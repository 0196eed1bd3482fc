// Working beside the caller's own Vulkan code, on one device and with no copies.
//
//     vulkan::AdoptedDevice adopted({instance, physical_device, device, &create_info, family});
//     Array<float> heights({512, 512}, adopted.device());
//     vulkan::Place place = vulkan::place_of(heights);   // bind place.buffer at place.offset
#pragma once

#include <cstdint>
#include <mutex>

#include "twinbit/array.h"

// What Vulkan's handles point to; this spares other callers its headers.
// NOLINTBEGIN(readability-identifier-naming)
struct VkBuffer_T;
struct VkDevice_T;
struct VkDeviceCreateInfo;
struct VkInstance_T;
struct VkPhysicalDevice_T;
struct VkSemaphore_T;
// NOLINTEND(readability-identifier-naming)

namespace twinbit::vulkan {

/// The caller's device, and the queue of it that Twinbit is to use.
struct Handles {
  using Function = void (*)();

  VkInstance_T* instance = nullptr;  ///< Made for Vulkan 1.2 or later.
  VkPhysicalDevice_T* physical_device = nullptr;
  VkDevice_T* device = nullptr;
  /// What `device` was made from, as Vulkan cannot be asked which features are on. It need not
  /// outlive the adoption.
  const VkDeviceCreateInfo* create_info = nullptr;
  uint32_t queue_family = 0;  ///< One with compute and timestamps.
  uint32_t queue_index = 0;
  /// The vkGetInstanceProcAddr that `instance` came from; the system's loader's, if null.
  Function (*get_instance_proc_addr)(VkInstance_T*, const char*) = nullptr;
  /// Kept until the last of Twinbit's objects on the device has gone. If its deleter destroys the
  /// VkDevice, arrays and streams may go in any order.
  std::shared_ptr<void> owner;
};

/// Makes a `Device` of the caller's own. Before the VkDevice is destroyed, this must be, and so
/// must all arrays, streams and events of it: the last of them frees Twinbit's Vulkan objects.
class AdoptedDevice {
 public:
  /// Throws, naming it, if a feature that Twinbit needs is not enabled: shaderInt64,
  /// storageBuffer16BitAccess, storageBuffer8BitAccess, bufferDeviceAddress, scalarBlockLayout or
  /// timelineSemaphore. shaderFloat64 is used if it is on.
  explicit AdoptedDevice(const Handles& handles);
  /// After it, `device()` refuses new arrays, new streams and calls that wait.
  ~AdoptedDevice();  // NOLINT(performance-trivially-destructible): only in a build without Vulkan.
  AdoptedDevice(const AdoptedDevice&) = delete;
  AdoptedDevice& operator=(const AdoptedDevice&) = delete;

  Device device() const { return device_; }
  /// Hold this around each use of the queue, as streams submit from threads of their own. Call
  /// nothing else of Twinbit's meanwhile.
  [[nodiscard]] std::unique_lock<std::mutex> lock_queue() const;

 private:
  Device device_;
};

/// Where a view's first element lies. Other arrays may share the buffer, which can serve for
/// transfers, storage, vertices, indices and indirect commands.
struct Place {
  VkBuffer_T* buffer;
  uint64_t offset;   ///< In bytes. An array's is a multiple of 256.
  uint64_t address;  ///< For shaders.
};

/// For a view on a Vulkan device that is not empty. It holds while the view's buffer lives.
Place place_of(const AnyView& view);

/// A value of a timeline semaphore.
struct TimelinePoint {
  VkSemaphore_T* semaphore;
  uint64_t value;
};

/// What the caller's submission waits for, to come after `event`. Keep `event` until it has run.
TimelinePoint point_of(const Event& event);

/// Holds back the stream's later work until the caller's semaphore reaches `point`. If the adopted
/// queue is to signal it, submit that first.
void wait_for(const Stream& stream, const TimelinePoint& point);

}  // namespace twinbit::vulkan
