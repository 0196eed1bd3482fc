// What Twinbit uses of oneTBB, on plain threads. ThreadSanitizer cannot see the hand-overs within
// a oneTBB that was built without it, and would report them all. Nor does oneTBB start more
// threads than there are cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace tbb {

inline thread_local int arena_threads = 1;

class task_arena {
 public:
  explicit task_arena(int threads) : threads_(threads) {}

  void execute(const auto& work) const {
    arena_threads = threads_;
    work();
  }

 private:
  int threads_;
};

struct simple_partitioner {};

void parallel_for(int64_t begin, int64_t end, const auto& body, simple_partitioner /*unused*/) {
  std::atomic<int64_t> next = begin;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      // Relaxed, so that taking an index orders no thread after another.
      for (int64_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < end;)
        body(index);
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> helpers(std::clamp<int64_t>(end - begin, 1, arena_threads) - 1);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tbb
