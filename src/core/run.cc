#include "core/run.h"

#include <algorithm>
#include <vector>

#include "core/backend.h"
#include "core/fail.h"
#include "core/memory_errors.h"
#include "core/random.h"
#include "core/recycled.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

// Below this much work, waking a thread costs more than it saves.
constexpr double kLeastThreadNanoseconds = 40'000;
// Several pieces for each thread even out cores of unequal speed.
constexpr int kPiecesPerThread = 4;
// Each piece repeats some of its neighbours' work, so those beyond one a thread must be large.
constexpr int kGrainsPerSparePiece = 16;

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

AnyView crop(AnyView view, const Extent& origin, const Region& region) {
  for (int axis = 0; axis < kCutAxes; ++axis) {
    view = view.slice(axis, region[axis].begin - origin[axis], region[axis].end - origin[axis]);
  }
  return view;
}

Extent origin_of(const Region& region) {
  return {region[0].begin, region[1].begin};
}

Task narrow(const Task& task, const Region& region) {
  Task piece{task.plan, region, {}, crop(task.output, origin_of(task.region), region)};
  for (int input = 0; input < Task::kMaxInputs; ++input) {
    const Window& window = task.inputs[input];
    if (!window.view.buffer()) continue;
    const Region needed = task.plan->needs(input, region);
    piece.inputs[input] = {crop(window.view, window.origin, needed), origin_of(needed)};
  }
  return piece;
}

Range share_of(const Range& range, int64_t index, int64_t shares) {
  return {range.begin + range.size() * index / shares,
          range.begin + range.size() * (index + 1) / shares};
}

// Cuts outer axes first, as their pieces share the least input.
void cut_evenly(const Task& task, int64_t wanted, int workers, std::vector<Task>& pieces) {
  const Extent grain = task.plan->grain();
  Extent shares{};
  for (int axis = 0; axis < kCutAxes; ++axis) {
    const int64_t grains = std::max<int64_t>(task.region[axis].size() / grain[axis], 1);
    const int64_t most =
        std::max(std::min<int64_t>(grains, workers), grains / kGrainsPerSparePiece);
    shares[axis] = std::clamp<int64_t>(wanted, 1, most);
    if (shares[axis] > workers) shares[axis] -= shares[axis] % workers;  // No idle last round.
    wanted = shares[axis] % workers == 0 ? 1 : divide_up(wanted, shares[axis]);
  }
  for (int64_t outer = 0; outer < shares[0]; ++outer) {
    for (int64_t inner = 0; inner < shares[1]; ++inner) {
      pieces.push_back(narrow(task, {share_of(task.region[0], outer, shares[0]),
                                     share_of(task.region[1], inner, shares[1])}));
    }
  }
}

void spread_over_workers(Queue& queue, Path path, std::span<const Task> tasks) {
  const int workers = queue.workers();
  double total = 0;
  if (workers > 1) {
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

template <class Visit>
void for_each_operand(const Task& task, const Visit& visit) {
  for (const Window& window : task.inputs) {
    if (window.view.buffer()) visit(window.view);
  }
  visit(task.output);
}

void submit(Queue& queue, Path path, std::span<const Task> tasks) {
  queue.submit([&] {
    for (const Task& task : tasks) {
      for_each_operand(task, [&](const AnyView& view) { queue.hold(view.buffer()); });
    }
    with_memory_errors("an operation", [&] { spread_over_workers(queue, path, tasks); });
  });
}

enum class Inputs { moved_if_needed, always_copied };

void run_and_wait(const Stream& stream, Path path, std::span<const Task> tasks, Inputs inputs) {
  const Device device = stream.device();
  Recycled<Task> local;
  local.assign(tasks.begin(), tasks.end());
  for (Task& task : local) {
    for (Window& window : task.inputs) {
      if (!window.view.buffer()) continue;
      if (inputs == Inputs::moved_if_needed && device.reaches(window.view.device())) continue;
      const AnyView moved = allocate_like(window.view, device);
      copy(window.view, moved);
      window.view = moved;
    }
    if (!device.reaches(task.output.device())) task.output = allocate_like(task.output, device);
  }
  try {
    submit(stream.queue(), path, local);
  } catch (const Error&) {
    stream.wait();  // So that nothing runs on, and the arrays are let go.
    throw;
  }
  stream.wait();
  for (size_t index = 0; index < tasks.size(); ++index) {
    const AnyView& output = tasks[index].output;
    if (!device.reaches(output.device())) copy(local[index].output, output);
  }
}

std::vector<Task> cut_randomly(std::span<const Task> tasks, uint64_t seed) {
  Random random(seed);
  const auto next_range = [&](int64_t begin, const Range& whole) {
    return Range{begin, std::min(whole.end, begin + random.between(1, whole.size()))};
  };
  std::vector<Task> pieces;
  for (const Task& task : tasks) {
    const auto& [planes, rows] = task.region;
    for (Range outer{0, planes.begin}; outer.end < planes.end;) {
      outer = next_range(outer.end, planes);
      for (Range inner{0, rows.begin}; inner.end < rows.end;) {
        inner = next_range(inner.end, rows);
        pieces.push_back(narrow(task, {outer, inner}));
      }
    }
  }
  return pieces;
}

}  // namespace

Task whole_task(const Plan& plan, const AnyView& input, const AnyView& output) {
  const Extent extent = plan.extent();
  return {&plan, {Range{0, extent[0]}, Range{0, extent[1]}}, {Window{input}}, output};
}

void run(const char* operation, const Placement& where, const Paths& paths,
         std::span<const Task> tasks) {
  if (tasks.empty()) return;
  const Device device = where.device_for(tasks[0].inputs[0].view.device());
  const Path path = path_for(paths, device.backend());
  const Stream& stream = where.stream() ? *where.stream() : device.processor().own_stream();
  if (const std::optional<uint64_t> seed = where.range_seed()) {
    stream.wait();
    run_and_wait(stream, path, cut_randomly(tasks, *seed), Inputs::always_copied);
  } else if (!where.stream()) {
    run_and_wait(stream, path, tasks, Inputs::moved_if_needed);
  } else {
    for (const Task& task : tasks) {
      for_each_operand(task, [&](const AnyView& view) {
        if (device.reaches(view.device())) return;
        refuse(
            "{}: an array is on {} but the stream is of {}; move it with to(), or pass the "
            "device in place of the stream",
            operation, view.device().name(), device.name());
      });
    }
    submit(stream.queue(), path, tasks);
  }
}

void require_separate(const char* operation, ViewList inputs, ViewList outputs) {
  struct Operand {
    Range addresses;
    const AnyView* view;
    bool written;
  };
  Recycled<Operand> operands;
  const auto add = [&](const AnyView& view, bool written) {
    operands.push_back({address_span(view), &view, written});
  };
  for (size_t index = 0; index < inputs.size(); ++index) add(inputs[index], false);
  for (size_t index = 0; index < outputs.size(); ++index) {
    require_writable(operation, outputs[index]);
    add(outputs[index], true);
  }
  // In order of address, only neighbours can meet, so a large batch is not compared pair by pair.
  std::ranges::sort(operands, {}, [](const Operand& operand) { return operand.addresses.begin; });
  for (auto a = operands.begin(); a != operands.end(); ++a) {
    for (auto b = a + 1; b != operands.end() && b->addresses.begin < a->addresses.end; ++b) {
      if ((a->written || b->written) && overlap(*a->view, *b->view)) {
        refuse("{}: an output overlaps {}; give it memory of its own", operation,
               a->written && b->written ? "another output" : "an input");
      }
    }
  }
}

}  // namespace twinbit::detail
