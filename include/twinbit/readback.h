// Bringing a result to the host without blocking: ask now, and collect later.
//
//     Readback later(stream, heights);     // returns at once
//     ...                                  // more work, on the host or on the stream
//     Array<float> result = later.collect();
#pragma once

#include "twinbit/array.h"

namespace twinbit {

/// A copy that is on its way to the host. It may be dropped before it arrives.
class Readback {
 public:
  /// Queues a copy of `view` as it is after the work queued on `stream` so far. Later work on that
  /// stream may overwrite `view`.
  Readback(const Stream& stream, const AnyView& view);

  /// Whether `collect` would return at once. Does not block.
  bool done() const { return arrival_.done(); }
  /// Waits for the copy, but for no later work, and returns it as a packed, pinned array. Throws if
  /// work before it failed.
  AnyArray collect() const;

 private:
  AnyArray array_;
  Event arrival_;
};

}  // namespace twinbit
