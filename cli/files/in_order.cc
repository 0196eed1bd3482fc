#include "files/in_order.h"

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace twinbit::cli {
namespace {

class Schedule {
 public:
  Schedule(size_t count, size_t most_unfinished)
      : count_(count), most_unfinished_(most_unfinished) {}

  /// Waits for room, and gives the next index; nothing when there is no more to do.
  std::optional<size_t> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return failure_ || started_ - finished_ < most_unfinished_; });
    if (failure_ || started_ == count_) return std::nullopt;
    return started_++;
  }

  /// Finishes every item whose turn has come.
  void hand_in(size_t index, Finish finish) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(finish));
    while (const auto next = waiting_.extract(finished_)) {
      next.mapped()();
      ++finished_;
    }
    changed_.notify_all();
  }

  void fail(const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = failure;
    changed_.notify_all();
  }

  void throw_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  size_t count_;
  size_t most_unfinished_;
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t started_ = 0;
  size_t finished_ = 0;
  std::map<size_t, Finish> waiting_;
  std::exception_ptr failure_;
};

}  // namespace

void work_in_order(size_t count, int workers, size_t most_unfinished,
                   const std::function<Finish(size_t)>& work) {
  Schedule schedule(count, most_unfinished);
  const auto serve = [&] {
    try {
      while (const std::optional<size_t> index = schedule.take()) {
        schedule.hand_in(*index, work(*index));
      }
    } catch (...) {
      schedule.fail(std::current_exception());
    }
  };
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < workers; ++worker) others.emplace_back(serve);
    serve();
  }
  schedule.throw_failure();
}

}  // namespace twinbit::cli
