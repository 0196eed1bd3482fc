// Where work runs: devices, their streams, and the events that order streams.
//
//     Device gpu = Device::open("cuda");
//     Stream stream(gpu);
//     blur(stream, photo, blurred, {.radius = 3});  // queued
//     stream.wait();
//
// All of these are cheap handles: a copy names the same thing, and any thread may use it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twinbit {

namespace detail {
class Marker;
class Processor;
class Queue;
}  // namespace detail

/// The library's version, as "major.minor.patch".
std::string_view version();

enum class Backend {
  reference,  ///< Runs each operation's plain scalar definition, on one thread.
  cpu,
  cuda,
  vulkan,
};

struct DeviceOptions {
  /// The most CPU threads that one operation uses; 0 is one for each core. Only `cpu` reads it.
  int threads = 0;
};

/// One line of `Device::list`.
struct DeviceStatus {
  std::string name;         ///< What `Device::open` takes.
  std::string description;  ///< The hardware, where it is known.
  std::string problem;      ///< Why it cannot be opened; empty if it can.
};

/// One processor and its memory.
class Device {
 public:
  /// Opens `reference`, `cpu`, `cuda[:N]` or `vulkan[:N]`. `cpu:TARGET` (as in `cpu:avx2`) pins one
  /// of `simd_targets()`. Throws if the device is missing or fails its known-answer check.
  static Device open(std::string_view name, const DeviceOptions& options = {});
  /// The CPU, with all its cores and its widest SIMD target.
  static Device cpu();
  /// Tries every device. A back end with no device has one line that says why.
  static std::vector<DeviceStatus> list();
  /// The names of the back ends in this build.
  static std::vector<std::string> built_backends();
  /// The SIMD targets that were built and that this CPU runs, widest first.
  static std::vector<std::string> simd_targets();

  const std::string& name() const;
  const std::string& description() const;
  Backend backend() const;
  /// Whether it is a GPU driver that runs on the CPU, as lavapipe does: exact, but slower than
  /// `cpu`.
  bool is_emulated() const;
  /// How many host threads one operation may use: 1 for all but `cpu`.
  int threads() const;
  /// Whether the program may read and write this device's arrays itself. That holds for an
  /// integrated GPU too, so the CPU works on its arrays with no copy.
  bool is_host() const;
  /// Whether work on this device can use `other`'s memory with no copy.
  bool reaches(const Device& other) const;

  bool operator==(const Device&) const = default;

  explicit Device(detail::Processor& processor) : processor_(&processor) {}
  detail::Processor& processor() const { return *processor_; }

 private:
  detail::Processor* processor_;
};

/// A point in a stream. It carries any fault of the work before it.
class Event {
 public:
  /// Whether the work before the event has ended. Does not block.
  bool done() const;
  /// Blocks until the work before the event has ended.
  void wait() const;
  /// Waits, and returns the device's time from `start`, an earlier event of the same device.
  double seconds_since(const Event& start) const;

  Device device() const { return device_; }
  detail::Marker& marker() const { return *marker_; }

 private:
  friend class Stream;
  Event(const std::shared_ptr<detail::Queue>& queue, std::shared_ptr<detail::Marker> marker);
  void release_finished() const;

  Device device_;
  std::weak_ptr<detail::Queue> queue_;
  std::shared_ptr<detail::Marker> marker_;
};

/// A queue of work that runs in order. On a GPU a call returns before its work ends; on the CPU
/// the work is done within the call. A stream keeps the arrays of its queued work alive, and its
/// last handle waits for that work.
class Stream {
 public:
  explicit Stream(Device device);

  Device device() const;
  /// Marks the end of the work queued so far.
  Event record() const;
  /// Holds back later work until `event`, which may be of any device.
  void wait_for(const Event& event) const;
  /// Blocks until all queued work has ended, and throws if any of it failed.
  void wait() const;

  explicit Stream(std::shared_ptr<detail::Queue> queue) : queue_(std::move(queue)) {}
  detail::Queue& queue() const { return *queue_; }

 private:
  std::shared_ptr<detail::Queue> queue_;
};

}  // namespace twinbit
