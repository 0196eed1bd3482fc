// Where an operation runs. The result has the same bits wherever that is, so it is only a question
// of speed, which the library can answer.
//
//     blur(photo, {.radius = 3});                                  // auto
//     blur(photo, {.radius = 3}, gpu);                             // there
//     blur(photo, {.radius = 3}, Placement::parse("cpu+cuda"));    // on both
//
// docs/placement.md has the rules.
#pragma once

#include <functional>

#include "twinbit/device.h"

namespace twinbit {

/// One way to do an operation.
struct Estimate {
  std::string devices;          ///< As in "cuda:0", or "cpu+cuda:0".
  double seconds = 0;           ///< In all, with the next two.
  double transfer_seconds = 0;  ///< Of the arrays that are elsewhere.
  double start_seconds = 0;     ///< Of a GPU that is not open yet.
  bool is_measured = false;     ///< Whether it rests on the times of like work in this process.
};

/// What an operation weighed, and what it did.
struct Choice {
  std::string operation;
  std::vector<Estimate> estimates;
  /// The devices that did any of the work, and how much of it.
  std::vector<std::pair<Device, double>> shares;
  int64_t ranges = 1;
  double seconds = 0;
};

struct PlacementOptions {
  /// The most CPU threads that one operation uses, for work and for transfers; 0 is one for each
  /// core.
  int threads = 0;
  /// The most bytes of an operation's arrays that are copied to one device at a time. 0 is no
  /// limit.
  int64_t memory_limit = 0;
  /// Pins each device's part of a split, in any unit. If empty, the parts follow the load.
  std::vector<double> shares;

  // These are called on the thread that called the operation.

  /// Hears the share that is done, about 20 times a second. Returning false ends the operation with
  /// `ErrorKind::cancelled`, and its result half written.
  std::function<bool(double)> progress;
  /// Hears of each operation when it has ended.
  std::function<void(const Choice&)> explain;
  /// Hears that a device failed, and that its work went elsewhere. By default that is printed on
  /// standard error.
  std::function<void(const std::string&)> warn;
};

class Placement;

namespace detail {
struct Policy;

/// For `verify`: cuts the output into random ranges, and computes each from a private copy of only
/// the input that it needs. The call waits.
Placement in_random_ranges(Placement where, uint64_t seed);
std::optional<uint64_t> range_seed_of(const Placement& where);
}  // namespace detail

class Placement {
 public:
  /// `auto`: on the device that will finish first. The call waits.
  Placement() = default;
  /// On `device`. Arrays that are elsewhere are copied there and back, and the call waits.
  Placement(Device device) : device_(device) {}
  Placement(Device device, PlacementOptions options);
  /// Queued on `stream`, whose device must reach every array. The call does not wait.
  Placement(Stream stream)
      : device_(stream.device()), stream_(std::move(stream)), is_queued_(true) {}

  /// `auto`, a name that `Device::open` takes, or several of those joined by '+'.
  static Placement parse(std::string_view name, PlacementOptions options = {});
  /// As `auto`, among these alone.
  static Placement fastest_of(std::vector<Device> devices, PlacementOptions options = {});
  /// On all of these at once, or on the fastest alone where that is as quick.
  static Placement split(std::vector<Device> devices, PlacementOptions options = {});

  /// Where arrays are best kept for this placement, beside one that `holder` holds. If a device was
  /// named, it is that.
  Device device_for(Device holder) const;
  /// Null unless the work is to be queued.
  const Stream* stream() const { return is_queued_ ? &stream_ : nullptr; }

  const std::optional<Device>& named_device() const { return device_; }
  const detail::Policy& policy() const;

 private:
  friend Placement detail::in_random_ranges(Placement where, uint64_t seed);
  friend std::optional<uint64_t> detail::range_seed_of(const Placement& where);

  std::optional<Device> device_;
  std::shared_ptr<const detail::Policy> policy_;
  // Not an optional, of which GCC 12 warns falsely in the caller's code.
  Stream stream_{nullptr};
  bool is_queued_ = false;
  std::optional<uint64_t> range_seed_;
};

/// Measures the CPU and the GPUs for `auto`, unless an earlier run has left their figures in the
/// cache, and opens the GPUs. A program that cannot bear a pause of about a second later calls this
/// at its start.
void prepare_devices();

}  // namespace twinbit
