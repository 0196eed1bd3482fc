// What the front functions share: checking a call's views, and gathering its plans and tasks.
#pragma once

#include <cstdlib>
#include <utility>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/place/operands.h"
#include "core/recycled.h"
#include "core/run.h"
#include "image/layout.h"

namespace twinbit::detail {

/// Whether a plan's result in one channel depends on another.
enum class Channels { together, apart };

/// Up to `size` plans of one kind, and their tasks.
template <class Kind>
class Batch {
 public:
  explicit Batch(size_t size) {
    plans_.reserve(size);  // Tasks point at their plans.
  }

  void add(Kind plan, const AnyView& input, const AnyView& output) {
    if (output.empty()) return;
    tasks_.push_back(whole_task(plans_.emplace_back(std::move(plan)), input, output));
  }

  /// Planar channels that stay apart become images of their own, whose rows have no gaps.
  void add(Kind plan, const AnyView& input, const AnyView& output, Channels relation) {
    const auto is_planar = [](const AnyView& stack) { return std::abs(stack.strides()[2]) == 1; };
    if (relation == Channels::together || !is_planar(input) || !is_planar(output) ||
        output.empty()) {
      return add(std::move(plan), input, output);
    }
    const int channels = std::exchange(plan.channels, 1);
    const Kind& shared = plans_.emplace_back(std::move(plan));
    for (int channel = 0; channel < channels; ++channel) {
      tasks_.push_back(whole_task(shared, input.slice(3, channel, channel + 1),
                                  output.slice(3, channel, channel + 1)));
    }
  }

  /// Says that the outputs so far are only `region` of their plan's, and the inputs what it needs.
  void narrow_to(const Region& region) {
    for (Task& task : tasks_) {
      task.region = region;
      task.inputs[0].origin = origin_of(task.plan->needs(0, region));
    }
  }

  void run(const char* operation, const Placement& where, const Paths& paths) const {
    detail::run(operation, where, paths, tasks_);
  }

 private:
  StandardFloatMode float_mode_;  // Plans are made while it lives, and are part of the result.
  Recycled<Kind> plans_;
  Recycled<Task> tasks_;
};

inline void require_pairs(const char* operation, ViewList images, ViewList results) {
  if (images.size() != results.size()) {
    refuse("{}: there are {} images but {} results", operation, images.size(), results.size());
  }
  require_separate(operation, images, results);
}

}  // namespace twinbit::detail
