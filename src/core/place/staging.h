// Bringing a task's arrays to a device, and its results back.
#pragma once

#include <mutex>

#include "core/place/operands.h"
#include "core/recycled.h"

namespace twinbit::detail {

/// One device's copies of what many ranges of an operation read whole. Its threads share them.
class KeptCopies {
 public:
  /// `original` is a view of the caller's, and `make` copies it and waits.
  template <class Make>
  AnyView get(const AnyView& original, const Make& make) {
    const std::lock_guard lock(mutex_);
    for (const auto& [from, to] : copies_) {
      if (is_same(from, original)) return to;
    }
    return copies_.emplace_back(std::array{original, make()})[1];
  }

  static bool is_same(const AnyView& a, const AnyView& b) {
    return a.address() == b.address() && a.type() == b.type() && a.shape() == b.shape() &&
           a.strides() == b.strides() && a.device() == b.device();
  }

 private:
  std::mutex mutex_;
  std::vector<std::array<AnyView, 2>> copies_;
};

struct StagingOptions {
  /// Even of the inputs that the device reaches, so that a path sees only what it said it needs.
  bool copies_all = false;
  /// An array that is changed in place is left alone until all of it has come back, so that the
  /// task can be done again if the device fails.
  bool may_redo = false;
  KeptCopies* kept = nullptr;
  std::span<const AnyView> kept_views;
};

/// Tasks with stand-ins for the arrays that the stream's device cannot reach.
class Staged {
 public:
  Staged(const Stream& stream, std::span<const Task> tasks, const StagingOptions& options = {});

  std::span<const Task> tasks() const { return tasks_; }
  /// Once the work has ended.
  void bring_back() const;

 private:
  struct Result {
    AnyView from;
    AnyView to;
    bool was_input;
  };

  AnyView stand_in(const TaskOperand& operand);

  const Stream& stream_;
  StagingOptions options_;
  Recycled<Task> tasks_;
  Recycled<Binding> bindings_;
  Recycled<Result> results_;
};

void run_and_wait(const Stream& stream, const Paths& paths, std::span<const Task> tasks,
                  const StagingOptions& options = {});

}  // namespace twinbit::detail
