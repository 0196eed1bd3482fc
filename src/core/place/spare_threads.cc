#include "core/place/spare_threads.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/forks.h"

namespace twinbit::detail {
namespace {

constexpr std::chrono::seconds kIdleLife{10};

class SpareThreads {
 public:
  bool is_inherited() const { return depth_ != fork_depth(); }

  bool run(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (idle_ <= jobs_.size()) {
      try {
        std::thread([this] { serve(); }).detach();
      } catch (const std::system_error&) {
        return false;
      }
      ++idle_;
    }
    jobs_.push_back(std::move(job));
    has_job_.notify_one();
    return true;
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (has_job_.wait_for(lock, kIdleLife, [&] { return !jobs_.empty(); })) {
      const std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      --idle_;
      lock.unlock();
      job();
      lock.lock();
      ++idle_;
    }
    --idle_;
  }

  int depth_ = fork_depth();
  std::mutex mutex_;
  std::condition_variable has_job_;
  std::deque<std::function<void()>> jobs_;
  size_t idle_ = 0;
};

}  // namespace

bool run_on_spare_thread(std::function<void()> job) {
  // Never destroyed: its threads may outlast the program's statics. A forked child has none of
  // them, and so makes its own.
  static std::atomic<SpareThreads*> current = new SpareThreads;
  SpareThreads* threads = current;
  if (threads->is_inherited()) {
    auto fresh = std::make_unique<SpareThreads>();
    if (current.compare_exchange_strong(threads, fresh.get())) threads = fresh.release();
  }
  return threads->run(std::move(job));
}

}  // namespace twinbit::detail
