// What the routes of a handover have in common.
#pragma once

#include <array>

#include "backends/handover/frame_clock.h"
#include "backends/vulkan/vulkan_queue.h"
#include "twinbit/handover.h"

namespace twinbit::detail::handover {

using vulkan::HandedArray;
using vulkan::HandoverTimes;
using vulkan::TimelinePoint;

/// One route. Its arguments have been checked.
class Passage {
 public:
  virtual ~Passage();

  virtual vulkan::Route route() const = 0;
  const Placement& where() const { return where_; }
  virtual HandedArray make(Type type, const Shape& shape) = 0;
  /// Whether `view` is of a `written` array of this handover.
  bool has_made(const AnyView& view) const { return find(view) != nullptr; }

  bool is_in_frame() const { return is_in_frame_; }
  void begin(const std::optional<TimelinePoint>& read);
  TimelinePoint finish(ViewList views);
  HandoverTimes times();

 protected:
  /// What lies behind a `written` array, whose buffer owns it.
  struct Backing {
    virtual ~Backing() = default;
  };

  struct Made {
    std::weak_ptr<Buffer> written;
    const Buffer* identity;
    Backing* backing;  ///< It lives while `written` does.
  };

  /// `drawing` is a stream of the drawing device.
  Passage(Stream drawing, Placement where);

  const Stream& drawing() const { return drawing_; }
  VulkanQueue& queue() const { return as_vulkan(drawing_.queue()); }
  /// The `written` array at `data`.
  AnyView add(Device device, void* data, Type type, const Shape& shape,
              std::shared_ptr<Backing> backing);
  const std::vector<Made>& made() const { return made_; }
  const Made* find(const AnyView& view) const;

  /// Starts the frame's commands on the drawing device. They come after `point`, and go in one
  /// submission when the frame is finished.
  void start_commands(const std::optional<TimelinePoint>& point);
  /// From then to their end.
  double seconds_of_commands(int slot) const { return clock_->seconds(slot); }

 private:
  // `slot` is below `kTimedFrames`. Either of the first two calls `start_commands`.
  virtual void begin_frame(int slot, const std::optional<TimelinePoint>& read) = 0;
  virtual void finish_frame(int slot, ViewList views) = 0;
  /// Of a frame whose work has ended.
  virtual HandoverTimes times_of(int slot) const = 0;

  Stream drawing_;
  Placement where_;
  std::vector<Made> made_;
  std::shared_ptr<const FrameClock> clock_;
  std::array<uint64_t, kTimedFrames> ends_{};  // On the timeline; 0 until the frame is finished.
  int slot_ = 0;
  bool is_in_frame_ = false;
  HandoverTimes times_;
};

std::unique_ptr<Passage> same_device_route(const Stream& stream);
std::unique_ptr<Passage> upload_route(Device drawing, const Placement& computing);
/// Null if the two cannot share. It is only in a build with CUDA.
std::unique_ptr<Passage> shared_route(Device drawing, const Stream& computing);

}  // namespace twinbit::detail::handover
