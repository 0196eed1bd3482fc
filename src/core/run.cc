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

AnyView crop(AnyView view, const Extent& origin, const Region& region) {
  for (int axis = 0; axis < std::min(kCutAxes, view.rank()); ++axis) {
    view = view.slice(axis, region[axis].begin - origin[axis], region[axis].end - origin[axis]);
  }
  return view;
}

Extent origin_of(const Region& region) {
  return {region[0].begin, region[1].begin};
}

Task narrow(const Task& task, const Region& region) {
  Task piece{.plan = task.plan, .region = region, .bindings = task.bindings};
  if (task.output.buffer()) piece.output = crop(task.output, origin_of(task.region), region);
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

template <class Visit>
void for_each_operand(const Task& task, const Visit& visit) {
  for (const Window& window : task.inputs) {
    if (window.view.buffer()) visit(window.view);
  }
  if (task.output.buffer()) visit(task.output);
  for (const Binding& binding : task.bindings) {
    if (!binding.window.view.empty()) visit(binding.window.view);
  }
}

// Where there is no first input, a GPU that holds any array has the most to lose by a copy.
Device holder_of(const Task& task) {
  if (task.bindings.empty())
    return task.inputs[0].view.device();  // The CPU, if that is absent too.
  const auto on_gpu = std::ranges::find_if(task.bindings, [](const Binding& binding) {
    return binding.window.view.device().processor().info().memory != Processor::Memory::host;
  });
  return (on_gpu != task.bindings.end() ? *on_gpu : task.bindings[0]).window.view.device();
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

/// Stand-ins, on the device, for the bindings that it cannot reach.
class MovedBindings {
 public:
  MovedBindings(std::span<const Task> tasks, Device device, Inputs inputs)
      : device_(device), inputs_(inputs) {
    size_t count = 0;
    for (const Task& task : tasks) count += task.bindings.size();
    bindings_.reserve(count);  // Tasks point into it.
  }

  void move_in(Task& task) {
    const size_t first = bindings_.size();
    for (int index = 0; index < std::ssize(task.bindings); ++index) {
      auto& [window, use] = bindings_.emplace_back(task.bindings[index]);
      if (inputs_ == Inputs::moved_if_needed && device_.reaches(window.view.device())) continue;
      const Region needed = task.plan->needs(Task::kMaxInputs + index, task.region);
      const AnyView part = crop(window.view, window.origin, needed);
      window = {AnyArray(part.type(), part.shape(), device_), origin_of(needed)};
      if (use != Binding::Use::filled) copy(part, window.view);
      if (use != Binding::Use::read) results_.push_back({window.view, part});
    }
    task.bindings = std::span(bindings_).subspan(first);
  }

  void move_out() const {
    for (const auto& [from, to] : results_) copy(from, to);
  }

 private:
  Device device_;
  Inputs inputs_;
  Recycled<Binding> bindings_;
  Recycled<std::array<AnyView, 2>> results_;
};

void run_and_wait(const Stream& stream, Path path, std::span<const Task> tasks, Inputs inputs) {
  const Device device = stream.device();
  Recycled<Task> local;
  local.assign(tasks.begin(), tasks.end());
  MovedBindings bindings(tasks, device, inputs);
  for (Task& task : local) {
    bindings.move_in(task);
    for (Window& window : task.inputs) {
      if (!window.view.buffer()) continue;
      if (inputs == Inputs::moved_if_needed && device.reaches(window.view.device())) continue;
      const AnyView moved = allocate_like(window.view, device);
      copy(window.view, moved);
      window.view = moved;
    }
    if (task.output.buffer() && !device.reaches(task.output.device()))
      task.output = allocate_like(task.output, device);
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
    if (output.buffer() && !device.reaches(output.device())) copy(local[index].output, output);
  }
  bindings.move_out();
}

std::vector<Task> cut_randomly(std::span<const Task> tasks, uint64_t seed) {
  Random random(seed);
  const auto next_range = [&](int64_t begin, const Range& whole) {
    return Range{begin, std::min(whole.end, begin + random.between(1, whole.size()))};
  };
  std::vector<Task> pieces;
  for (const Task& task : tasks) {
    if (!task.plan->writes_apart()) {
      pieces.push_back(task);
      continue;
    }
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

Task whole_task(const Plan& plan, const AnyView& input, const AnyView& output) {
  const Extent extent = plan.extent();
  return {&plan, {Range{0, extent[0]}, Range{0, extent[1]}}, {Window{input}}, output};
}

void run(const char* operation, const Placement& where, const Paths& paths,
         std::span<const Task> tasks) {
  if (tasks.empty()) return;
  const Device device = where.device_for(holder_of(tasks[0]));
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

void run_within(Queue& queue, const Paths& paths, std::span<const Task> tasks) {
  spread_over_workers(queue, path_for(paths, queue.device().backend()), tasks);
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
