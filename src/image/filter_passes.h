// Turns a filter plan into two-dimensional passes, which are all that a tuned path implements.
#pragma once

#include "core/function_ref.h"
#include "image/plans.h"

namespace twinbit::detail {

/// Filters each plane of a job along x and then y.
struct PlanePass {
  Job job;
  const FilterAxis* x;
  const FilterAxis* y;
  bool premultiplied;
};

/// Gives each pass of `tasks` to `add`, and calls `flush` where those so far must run before any
/// more. A volume goes block by block: its planes into about `scratch_bytes` of scratch, and then
/// across them, as a pass whose rows are those planes.
void filter_in_batches(Queue& queue, std::span<const Task> tasks, int64_t scratch_bytes,
                       FunctionRef<void(const PlanePass&)> add, FunctionRef<void()> flush);

}  // namespace twinbit::detail
