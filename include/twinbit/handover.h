// From whichever device computes arrays to a Vulkan device that draws them, with nothing read back.
//
//     vulkan::Handover handover(adopted.device(), Device::open("cuda"));
//     vulkan::HandedArray vertices = handover.make(Type::float32, {512, 512, 6});
//
//     handover.begin(last_frame_drawn);                              // in each frame
//     sea_grid(handover.where(), sea, area, time, vertices.written);
//     vulkan::TimelinePoint ready = handover.finish(vertices.written);
//     // Submit commands that wait for `ready` and read `vertices.drawn`.
#pragma once

#include "twinbit/vulkan.h"

namespace twinbit::vulkan {

enum class Route {
  same_device,    ///< The drawing device computes.
  shared_memory,  ///< CUDA writes the drawing device's memory, on the same card.
  upload,         ///< The results are made in host memory, and copied.
};

struct HandedArray {
  AnyView written;  ///< For operations under `Handover::where`. It keeps `drawn` alive.
  Place drawn{};    ///< For the drawing device's commands.
};

struct HandoverTimes {
  double compute_seconds = 0;  ///< From `begin` to `finish`, on the device that computed.
  double copy_seconds = 0;
};

/// The bytes that the library has moved between the host and any GPU, in this process.
struct Traffic {
  int64_t uploaded = 0;
  int64_t downloaded = 0;
};
Traffic traffic();

/// Use one from a single thread at a time. Destroying it waits for its own work.
class Handover {
 public:
  /// `drawing` is an `AdoptedDevice`'s. To share memory with CUDA, it must have been made with
  /// `sharing_extensions()`. `computing` may be:
  /// - `drawing`, or a Vulkan device of the same card: `drawing` then computes;
  /// - `auto`, which is `drawing`, or the CPU if that is emulated;
  /// - any other device or placement.
  Handover(Device drawing, const Placement& computing);
  Handover(Handover&&) noexcept;
  Handover& operator=(Handover&&) noexcept;
  ~Handover();

  Route route() const;
  /// Where to compute. On the first two routes it is a stream.
  const Placement& where() const;
  /// A packed array, not cleared and not empty. It may outlive the handover.
  HandedArray make(Type type, const Shape& shape);

  /// Nothing that is computed from now on reaches `drawn` before the caller's timeline semaphore
  /// has come to `read`. Submit what signals it first.
  void begin(std::optional<TimelinePoint> read = {});
  /// Hands over views that are packed parts of `written` arrays. The caller's submission waits for
  /// the result, which holds until the next `finish` but one.
  TimelinePoint finish(ViewList views);

  /// Of the latest frame whose work has ended. It does not wait.
  HandoverTimes times() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The device extensions that sharing with CUDA needs.
std::span<const char* const> sharing_extensions();

/// Whether a CUDA or Vulkan device is that very card.
bool is_same_card(Device device, VkInstance_T* instance, VkPhysicalDevice_T* card);

}  // namespace twinbit::vulkan
