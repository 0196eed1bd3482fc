// A forked child has its parent's memory, but none of its threads and no use of its GPU drivers.
#pragma once

#include <atomic>

namespace twinbit::detail {

/// How many forks lie between the process that loaded the library and this one.
int fork_depth();

/// Remembers which process started something that does not survive a fork.
class StartedOnce {
 public:
  /// Call it before each use. False, for good, in the children of the first process that did.
  bool claim() {
    int owner = owner_.load(std::memory_order_relaxed);
    if (owner == kNone && owner_.compare_exchange_strong(owner, fork_depth())) return true;
    return owner == fork_depth();
  }

  bool is_inherited() const {
    const int owner = owner_.load(std::memory_order_relaxed);
    return owner != kNone && owner != fork_depth();
  }

 private:
  static constexpr int kNone = -1;
  std::atomic<int> owner_ = kNone;
};

inline constinit StartedOnce gpu_drivers;

}  // namespace twinbit::detail
