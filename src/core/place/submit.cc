#include "core/place/submit.h"

#include <algorithm>

#include "core/backend.h"
#include "core/memory_errors.h"
#include "core/place/cutting.h"
#include "core/place/work.h"
#include "core/recycled.h"
#include "core/run.h"

namespace twinbit::detail {
namespace {

constexpr double kLeastThreadNanoseconds = kThreadSeconds * 1e9;
// Several pieces for each thread even out cores of unequal speed.
constexpr int kPiecesPerThread = 4;

}  // namespace

Path path_for(const Paths& paths, Backend backend) {
  switch (backend) {
    case Backend::reference:
      return paths.reference;
    case Backend::cpu:
      return paths.cpu;
    case Backend::cuda:
      return paths.cuda;
    case Backend::vulkan:
      return paths.vulkan;
  }
  return nullptr;
}

void run_within(Queue& queue, const Paths& paths, std::span<const Task> tasks) {
  const Path path = path_for(paths, queue.device().backend());
  const int workers = queue.workers();
  double total = 0;
  if (workers > 1 && !tasks.empty() && !tasks[0].plan->spreads_itself()) {
    for (const Task& task : tasks) total += task.plan->cost(task.region);
  }
  if (total < 2 * kLeastThreadNanoseconds) {
    path(queue, tasks);
    return;
  }
  const double piece_cost = std::max(total / (workers * kPiecesPerThread), kLeastThreadNanoseconds);
  Recycled<Task> pieces;
  for (const Task& task : tasks) {
    const auto wanted = static_cast<int64_t>(task.plan->cost(task.region) / piece_cost + 0.25);
    cut_evenly(task, wanted, workers, pieces);
  }
  queue.for_each(std::ssize(pieces), [&](int64_t index) { path(queue, {&pieces[index], 1}); });
}

void submit(Queue& queue, const Paths& paths, std::span<const Task> tasks) {
  queue.submit([&] {
    for_each_operand(tasks, [&](const TaskOperand& operand) { queue.hold(operand.view.buffer()); });
    with_memory_errors("an operation", [&] { run_within(queue, paths, tasks); });
  });
}

}  // namespace twinbit::detail
