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

/// Whether a task is one pass: `plane_pass(task)`.
bool is_one_pass(const Task& task);
PlanePass plane_pass(const Task& task);

/// Does a volume's task block by block: its planes into about `scratch_bytes` of scratch, and then
/// across them, as a pass whose rows are those planes.
void filter_volume(Queue& queue, const Task& task, int64_t scratch_bytes,
                   FunctionRef<void(const PlanePass&)> run_pass);

}  // namespace twinbit::detail
