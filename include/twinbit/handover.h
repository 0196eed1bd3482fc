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

/// The bytes that the library has queued to move between the host and any GPU, in this process:
/// arrays, tables and blocks of parameters. Commands and timestamps are left out.
struct Traffic {
  int64_t uploaded = 0;
  int64_t downloaded = 0;
};
Traffic traffic();

/// Use one from a single thread at a time. Destroying it waits for its own work, and for all that
/// was submitted to the drawing queue before.
class Handover {
 public:
  /// `drawing` is an `AdoptedDevice`'s. To share memory with CUDA, it must have been made with
  /// `sharing_extensions()`. `computing` may be:
  /// - `drawing`, or a Vulkan device of the same card: `drawing` then computes;
  /// - `auto`, which is `drawing`, or the CPU if that is emulated;
  /// - any other device or placement. A stream is used if its device can write the arrays.
  Handover(Device drawing, const Placement& computing);
  Handover(Handover&&) noexcept;
  Handover& operator=(Handover&&) noexcept;
  ~Handover();

  Route route() const;
  /// Where to compute. On the first two routes it is a stream.
  const Placement& where() const;
  /// A packed array, not cleared and not empty. Write it only between `begin` and `finish`, and
  /// keep it until the commands that read it have run. It may outlive the handover.
  HandedArray make(Type type, const Shape& shape);

  /// Nothing that is computed from now on reaches `drawn` before the caller's timeline semaphore
  /// has come to `read`. Submit what signals it first. On the upload route it waits until the last
  /// frame's copies have left the host. A frame that was never finished is dropped.
  void begin(std::optional<TimelinePoint> read = {});
  /// Within a frame, and in order with its work, copies into a part of a `written` array. `from` is
  /// on the host or on `where().device_for(Device::cpu())`, as a foam trail's texture is.
  void copy(const AnyView& from, const AnyView& to);
  /// Hands over views that are packed parts of `written` arrays. The caller's submission waits for
  /// the result, whose signal has been submitted, and which holds as long as the handover.
  TimelinePoint finish(ViewList views);

  /// Of the latest frame whose work has ended. It does not wait.
  HandoverTimes times() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The device extensions that sharing with CUDA needs. Enable those that the card has.
std::span<const char* const> sharing_extensions();

/// Whether a CUDA or Vulkan device is that very card. `instance` is of the system's loader.
bool is_same_card(Device device, VkInstance_T* instance, VkPhysicalDevice_T* card);

}  // namespace twinbit::vulkan
