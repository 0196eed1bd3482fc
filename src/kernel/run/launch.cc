// Checks a launch's arguments, and hands it to the core.
#include "core/build_config.h"
#include "core/fail.h"
#include "core/strided.h"
#include "kernel/run/kernel_plan.h"
#include "kernel/run/packing.h"

namespace twinbit::formula::detail {
namespace {

constexpr Paths kPaths = [] {
  Paths paths{kernel_reference, kernel_cpu};
  if (kCudaBuilt) paths.cuda = kernel_cuda;
  if (kVulkanBuilt) paths.vulkan = kernel_vulkan;
  return paths;
}();

void check_grid(const Kernel& kernel, const Shape& grid) {
  if (grid.rank() != kernel.rank) {
    refuse("{}: the grid is {}, but the kernel's has {} {}", kernel.name, to_string(grid),
           kernel.rank, kernel.rank == 1 ? "axis" : "axes");
  }
  if (std::ranges::any_of(grid, [](int64_t cells) { return cells < 0 || cells > kMaxCells; })) {
    refuse("{}: the grid is {}, but an axis has 0 to {} cells", kernel.name, to_string(grid),
           kMaxCells);
  }
}

// SIMD gathers count in 32 bits.
bool is_within_gathers(const ArrayUse& use, const AnyView& view) {
  int64_t span = 0;
  int64_t count = 1;
  for (int axis = use.gathered_axis; axis < view.rank(); ++axis) {
    span += (view.shape()[axis] - 1) * std::abs(view.strides()[axis]);
    count *= view.shape()[axis];
  }
  return std::max(span, count) <= INT32_MAX;
}

void check_array(const Kernel& kernel, const char* name, const ArrayUse& use, const Shape& grid,
                 const AnyView& view) {
  const auto refuse_shape = [&](const std::string& reason) {
    refuse("{}: {} is {}, but {}", kernel.name, name, to_string(view.shape()), reason);
  };
  const int axes = check_elements(kernel.name, name, use.element, view);
  if (use.rank > 0 && axes != use.rank) {
    refuse_shape(fmt::format("the kernel gives it {} {}{}; reshape() it, or index it otherwise",
                             use.rank, use.rank == 1 ? "index" : "indices",
                             use.element.has_axis ? " before the fields" : ""));
  }
  if (axes < use.sized)
    refuse_shape(fmt::format("the kernel asks for the size of axis {}", use.sized - 1));
  if (std::ranges::any_of(view.shape(), [](int64_t size) { return size > INT32_MAX; })) {
    refuse_shape("an index is an Int; reshape() it into rows");
  }
  if (use.rank > 1 && !view.empty() &&
      view.count() / view.shape()[0] / use.element.fields > INT32_MAX) {
    refuse_shape("only the first axis may take an array past 2^31 elements");
  }
  if (use.covers_grid && grid.count() > 0 &&
      !std::equal(grid.begin(), grid.end(), view.shape().begin(), std::less_equal())) {
    refuse_shape(
        fmt::format("each cell of the grid {} touches its own element of it", to_string(grid)));
  }
  if (use.gathered_axis >= 0 && !view.empty() && !is_within_gathers(use, view)) {
    refuse_shape(fmt::format(
        "its index {} differs between neighbouring cells, which reaches only 2^31 numbers",
        use.gathered_axis));
  }
}

void check_arrays(const Kernel& kernel, const Shape& grid, std::span<const Argument> arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Parameter& parameter = kernel.parameters[index];
    if (!parameter.array) continue;
    const AnyView& view = *arguments[index].array;
    check_array(kernel, parameter.name, *parameter.array, grid, view);
    if (parameter.array->role == Role::in) continue;
    require_writable(kernel.name, view);
    for (size_t other = 0; other < arguments.size(); ++other) {
      if (other == index || arguments[other].array == nullptr ||
          !overlap(view, *arguments[other].array))
        continue;
      refuse(
          "{}: {} is written, and overlaps {}; give it memory of its own, or pass it once, as an "
          "InOut",
          kernel.name, parameter.name, kernel.parameters[other].name);
    }
  }
}

/// Packed copies of the arrays that the printed code cannot work on where they lie.
class StandIns {
 public:
  StandIns(const Placement& where, const Kernel& kernel, std::span<const Argument> given)
      : where_(where) {
    arguments_.assign(given.begin(), given.end());
    copies_.reserve(given.size());  // The arguments point into it.
    for (size_t index = 0; index < given.size(); ++index) {
      const std::optional<ArrayUse>& use = kernel.parameters[index].array;
      if (!use || is_laid_out_for(*use, *given[index].array)) continue;
      const AnyView& view = *given[index].array;
      if (where.stream() != nullptr && !where.stream()->device().reaches(view.device()))
        continue;  // `run` refuses it.
      copies_.push_back(
          {view, AnyArray(view.type(), view.shape(), view.device()), use->role != Role::in});
      move(view, copies_.back().packed);
      arguments_[index] = copies_.back().packed;
    }
  }

  std::span<const Argument> arguments() const { return arguments_; }

  void copy_back() const {
    for (const Copy& each : copies_) {
      if (each.is_written) move(each.packed, each.given);
    }
  }

 private:
  struct Copy {
    AnyView given;
    AnyView packed;
    bool is_written;
  };

  void move(const AnyView& from, const AnyView& to) const {
    if (where_.stream() == nullptr) return copy(from, to);
    copy(*where_.stream(), from, to);
  }

  const Placement& where_;
  Recycled<Argument> arguments_;
  Recycled<Copy> copies_;
};

}  // namespace

void launch(const Placement& where, const Kernel& kernel, const Shape& grid,
            std::span<const Argument> arguments) {
  check_grid(kernel, grid);
  check_arrays(kernel, grid, arguments);
  if (grid.count() == 0) return;
  const StandIns stand_ins(where, kernel, arguments);
  const KernelPlan plan(kernel, grid, stand_ins.arguments());
  const Task task = plan.whole_task();
  run(kernel.name, where, kPaths, {&task, 1});
  stand_ins.copy_back();
}

int shared_bytes_of(Queue& queue) {
  if constexpr (kVulkanBuilt) {
    if (queue.device().backend() == Backend::vulkan) return vulkan_shared_bytes(queue);
  }
  return 48 << 10;
}

void launch_within(Queue& queue, Threads threads, const Kernel& kernel, const Shape& grid,
                   std::span<const Argument> arguments) {
  if (grid.count() == 0) return;
  const KernelPlan plan(kernel, grid, arguments);
  const Task task = plan.whole_task();
  if (threads == Threads::own) return path_for(kPaths, queue.device().backend())(queue, {&task, 1});
  run_within(queue, kPaths, {&task, 1});
}

void launch_in_any_layout(Queue& queue, const Kernel& kernel, const Shape& grid,
                          std::span<Argument> arguments) {
  Scratch scratch(queue);
  Recycled<std::array<AnyView, 2>> copies;
  copies.resize(arguments.size());
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::optional<ArrayUse>& use = kernel.parameters[index].array;
    if (!use || is_laid_out_for(*use, *arguments[index].array)) continue;
    const AnyView& view = *arguments[index].array;
    auto& [packed, written] = copies[index];
    packed = scratch.take(view.type(), view.shape());
    queue.copy_within(view, packed);
    if (use->role != Role::in) written = view;
    arguments[index] = packed;
  }
  launch_within(queue, Threads::all, kernel, grid, arguments);
  for (const auto& [packed, written] : copies) {
    if (!written.empty()) queue.copy_within(packed, written);
  }
}

}  // namespace twinbit::formula::detail
