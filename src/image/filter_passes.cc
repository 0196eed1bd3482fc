#include "image/filter_passes.h"

#include "core/scratch.h"

namespace twinbit::detail {
namespace {

// About how many outputs come from that many inputs.
int64_t outputs_per_block(const FilterAxis& axis, int64_t inputs) {
  const int64_t all_inputs = axis.needs({0, axis.size()}).size();
  return std::max<int64_t>(inputs * axis.size() / all_inputs, 1);
}

void filter_volume(Queue& queue, const Task& task, int64_t scratch_bytes,
                   FunctionRef<void(const PlanePass&)> run_pass) {
  const auto& plan = plan_of<FilterPlan>(task);
  const Job job(task);
  const int64_t row_bytes = job.output.row_bytes();
  const SharedAxis along_row = identity_axis(job.output.type, job.output.width);

  // Blocks share planes at their ends, and those are filtered twice, so blocks are deep.
  const int64_t wanted_planes = std::max<int64_t>(int64_t{8} * plan.z->max_taps,
                                                  scratch_bytes / (row_bytes * job.rows.size()));
  const int64_t block_planes = outputs_per_block(*plan.z, wanted_planes);
  for (int64_t front = job.planes.begin; front < job.planes.end; front += block_planes) {
    const Range planes{front, std::min(front + block_planes, job.planes.end)};
    const Range sources = plan.z->needs(planes);
    const int64_t blocks = divide_up(sources.size() * job.rows.size() * row_bytes, scratch_bytes);
    const int64_t block_rows = divide_up(job.rows.size(), blocks);
    Scratch scratch(queue);
    std::byte* memory = scratch.take<std::byte>(sources.size() * block_rows * row_bytes);
    for (int64_t top = job.rows.begin; top < job.rows.end; top += block_rows) {
      const Range rows{top, std::min(top + block_rows, job.rows.end)};
      const Raster middle =
          packed_raster(memory, job.output.type, {sources, rows}, job.output.width, 1);
      run_pass({Job(job.input, middle, {sources, rows}), plan.x.get(), plan.y.get(), false});
      run_pass({Job(with_planes_as_rows(middle), with_planes_as_rows(job.output), {rows, planes}),
                along_row.get(), plan.z.get(), false});
    }
  }
}

}  // namespace

void filter_in_batches(Queue& queue, std::span<const Task> tasks, int64_t scratch_bytes,
                       FunctionRef<void(const PlanePass&)> add, FunctionRef<void()> flush) {
  for (const Task& task : tasks) {
    const auto& plan = plan_of<FilterPlan>(task);
    if (!plan.z || plan.z->is_identity) {
      add({Job(task), plan.x.get(), plan.y.get(), plan.premultiplied});
      continue;
    }
    filter_volume(queue, task, scratch_bytes, [&](const PlanePass& pass) {
      add(pass);
      flush();
    });
  }
  flush();
}

}  // namespace twinbit::detail
