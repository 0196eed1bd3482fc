// A launch, as the core sees it.
#pragma once

#include "core/function_ref.h"
#include "core/recycled.h"
#include "core/run.h"
#include "core/scratch.h"
#include "twinbit/kernel.h"

namespace twinbit::formula::detail {

using namespace twinbit::detail;

using Words = std::array<int32_t, kMaxWords>;

/// Its regions count cells, or groups, along the grid's first two axes.
class KernelPlan final : public Plan {
 public:
  /// The arguments have been checked, and the arrays' rows have no gaps.
  KernelPlan(const Kernel& kernel, const Shape& grid, std::span<const Argument> arguments);

  const Kernel& kernel() const { return kernel_; }
  Task whole_task() const;
  /// A task's words. `address_of` turns a pointer into what the device's code calls it.
  void fill(const Task& task, Scratch& scratch, FunctionRef<uint64_t(const void*)> address_of,
            Words& words) const;

  Extent extent() const override;
  Extent grain() const override;
  Region needs(int input, const Region& region) const override;
  double cost(const Region& region) const override;
  bool writes_apart() const override;

 private:
  /// Along an axis of the grid, outermost first.
  int64_t cells_in_step(int axis) const;
  int64_t steps(int axis) const;

  const Kernel& kernel_;
  Shape grid_;
  Words words_;  // Those that are the same for all tasks.
  Recycled<Binding> bindings_;
  std::array<const Parameter*, kMaxArrays> parameters_{};  // Of the bindings.
};

inline const KernelPlan& plan_of(const Task& task) {
  return static_cast<const KernelPlan&>(*task.plan);
}

/// Whether the printed code can work on the view where it lies.
bool is_laid_out_for(const ArrayUse& use, const AnyView& view);

void set_address(Words& words, int word, uint64_t address);
inline constexpr auto plain_address = [](const void* pointer) -> uint64_t {
  return reinterpret_cast<uintptr_t>(pointer);
};

/// Whether an element's offset may pass 32 bits.
bool is_wide(const Kernel& kernel, const Words& words);

/// The threads of a GPU's group along x and y. A plain kernel's have at most `most_threads`.
std::array<int, 2> block_for(const Kernel& kernel, const Words& words, int most_threads);

/// Calls `launch` with counts of blocks that are within `most`, for one part of the words' range
/// after another. The words are changed to match.
void for_each_launch(const Kernel& kernel, Words& words, std::array<int, 2> block,
                     std::array<int64_t, 3> most,
                     FunctionRef<void(const std::array<uint32_t, 3>&)> launch);

void kernel_reference(Queue& queue, std::span<const Task> tasks);
void kernel_cpu(Queue& queue, std::span<const Task> tasks);
void kernel_cuda(Queue& queue, std::span<const Task> tasks);
void kernel_vulkan(Queue& queue, std::span<const Task> tasks);

/// The most shared memory that a group may have there.
int shared_bytes_of(Queue& queue);
int vulkan_shared_bytes(Queue& queue);

/// Whether a launch uses the queue's threads, or only the one that its path was called on.
enum class Threads { all, own };

/// For a path: launches on its queue, with arrays that are on the device and laid out to suit.
void launch_within(Queue& queue, Threads threads, const Kernel& kernel, const Shape& grid,
                   std::span<const Argument> arguments);

template <auto Formula, class... Arguments>
void launch_within(Queue& queue, const Shape& grid, const Arguments&... arguments) {
  launch_within(queue, Threads::all, built_by_twinbit_add_kernel<Formula>(), grid,
                std::array{Argument(arguments)...});
}

/// As `launch_within`, but arrays that do not suit go by way of working memory.
void launch_in_any_layout(Queue& queue, const Kernel& kernel, const Shape& grid,
                          std::span<Argument> arguments);

template <auto Formula, class... Arguments>
void launch_in_any_layout(Queue& queue, const Shape& grid, const Arguments&... arguments) {
  std::array listed{Argument(arguments)...};
  launch_in_any_layout(queue, built_by_twinbit_add_kernel<Formula>(), grid, listed);
}

/// For a path whose plan has been cut for the threads already.
template <auto Formula, class... Arguments>
void launch_alone(Queue& queue, const Shape& grid, const Arguments&... arguments) {
  launch_within(queue, Threads::own, built_by_twinbit_add_kernel<Formula>(), grid,
                std::array{Argument(arguments)...});
}

}  // namespace twinbit::formula::detail
