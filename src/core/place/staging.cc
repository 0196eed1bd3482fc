#include "core/place/staging.h"

#include <algorithm>

#include "core/place/failures.h"
#include "core/place/submit.h"
#include "core/replicas.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

// On the stream if it can be, so that several streams' transfers overlap.
void transfer(const Stream& stream, const AnyView& from, const AnyView& to) {
  const auto suits = [&](const AnyView& view) {
    return view.device().is_host() || stream.device().reaches(view.device());
  };
  if (suits(from) && suits(to)) return copy(stream, from, to);
  copy(from, to);
}

AnyView in_replica(const AnyView& view, std::shared_ptr<Buffer> replica) {
  const int64_t offset = static_cast<std::byte*>(view.address()) - view.buffer()->data();
  return {std::move(replica), offset, view.type(), view.shape(), view.strides()};
}

AnyView whole_of(const std::shared_ptr<Buffer>& buffer) {
  return {buffer, 0, Type::uint8, {buffer->bytes()}, {1}};
}

}  // namespace

Staged::Staged(const Stream& stream, std::span<const Task> tasks, const StagingOptions& options)
    : stream_(stream), options_(options) {
  size_t count = 0;
  for (const Task& task : tasks) count += task.bindings.size();
  bindings_.reserve(count);  // Tasks point into it.
  for (const Task& task : tasks) {
    Task& local = tasks_.emplace_back(task);
    const size_t first = bindings_.size();
    bindings_.insert(bindings_.end(), task.bindings.begin(), task.bindings.end());
    local.bindings = std::span(bindings_).subspan(first);
    for_each_operand(task, [&](const TaskOperand& operand) {
      const bool is_output = operand.number == TaskOperand::kOutput;
      if (stream.device().reaches(operand.view.device()) && (is_output || !options.copies_all))
        return;
      const Window window{stand_in(operand), origin_of(operand.needed(task.region))};
      if (is_output) {
        local.output = window.view;
      } else if (operand.number < Task::kMaxInputs) {
        local.inputs[operand.number] = window;
      } else {
        bindings_[first + operand.number - Task::kMaxInputs].window = window;
      }
    });
  }
}

AnyView Staged::stand_in(const TaskOperand& operand) {
  const AnyView part = operand.part(operand.task.region);
  if (operand.is_replicated() && !options_.copies_all) {
    if (options_.kept == nullptr) return in_replica(part, part.buffer()->replicas()->on(stream_));
    const AnyView whole = options_.kept->get(whole_of(part.buffer()), [&] {
      const std::shared_ptr<Buffer> replica = part.buffer()->replicas()->on(stream_);
      stream_.wait();
      return whole_of(replica);
    });
    return in_replica(part, whole.buffer());
  }
  const auto make = [&] {
    // A kernel's arrays must have packed rows. Other paths take any order, so a plain copy serves.
    const AnyView made = operand.number >= Task::kMaxInputs
                             ? AnyArray(part.type(), part.shape(), stream_.device())
                             : allocate_like(part, stream_.device());
    if (operand.use != Binding::Use::filled) transfer(stream_, part, made);
    return made;
  };
  const auto is_part = [&](const AnyView& kept) { return KeptCopies::is_same(kept, part); };
  if (std::ranges::any_of(options_.kept_views, is_part)) {
    return options_.kept->get(part, [&] {
      const AnyView made = make();
      stream_.wait();
      return made;
    });
  }
  AnyView made = make();
  if (operand.use != Binding::Use::read)
    results_.push_back({made, part, operand.use == Binding::Use::changed});
  return made;
}

void Staged::bring_back() const {
  if (results_.empty()) return;
  Recycled<Result> held;
  for (const auto& [from, to, was_input] : results_) {
    const bool waits = was_input && options_.may_redo;
    if (waits) held.push_back({allocate_like(from, Device::cpu()), to});
    transfer(stream_, from, waits ? held.back().from : to);
  }
  stream_.wait();
  try {
    for (const Result& result : held) copy(result.from, result.to);
  } catch (const Error& error) {
    throw HalfChanged(error);
  }
}

void run_and_wait(const Stream& stream, const Paths& paths, std::span<const Task> tasks,
                  const StagingOptions& options) {
  try {
    const Staged staged(stream, tasks, options);
    submit(stream.queue(), paths, staged.tasks());
    stream.wait();
    staged.bring_back();
  } catch (...) {
    stream.wait();  // So that nothing runs on, and the arrays are let go.
    throw;
  }
}

}  // namespace twinbit::detail
