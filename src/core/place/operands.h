// A task's inputs, output and bindings, all seen in one way.
#pragma once

#include "core/plan.h"

namespace twinbit::detail {

inline Extent origin_of(const Region& region) {
  return {region[0].begin, region[1].begin};
}

struct TaskOperand {
  static constexpr int kOutput = -1;

  /// The part of the whole array that `region` of the task's result touches.
  Region needed(const Region& region) const {
    return number == kOutput ? region : task.plan->needs(number, region);
  }
  AnyView part(const Region& region) const;
  int64_t bytes(const Region& region) const;
  /// Whether devices keep copies of it.
  bool is_replicated() const { return view.buffer()->replicas() != nullptr; }

  const Task& task;
  int number;  ///< As `Plan::needs` counts them.
  const AnyView& view;
  Extent origin;
  Binding::Use use;
};

/// Those that have any elements.
template <class Visit>
void for_each_operand(const Task& task, const Visit& visit) {
  const auto offer = [&](int number, const AnyView& view, const Extent& origin, Binding::Use use) {
    if (view.buffer() && view.address() != nullptr && !view.empty())
      visit(TaskOperand{task, number, view, origin, use});
  };
  int number = 0;
  for (const Window& input : task.inputs)
    offer(number++, input.view, input.origin, Binding::Use::read);
  offer(TaskOperand::kOutput, task.output, origin_of(task.region), Binding::Use::filled);
  for (const auto& [window, use] : task.bindings) offer(number++, window.view, window.origin, use);
}

template <class Visit>
void for_each_operand(std::span<const Task> tasks, const Visit& visit) {
  for (const Task& task : tasks) for_each_operand(task, visit);
}

}  // namespace twinbit::detail
