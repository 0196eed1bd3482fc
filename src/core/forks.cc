#include "core/forks.h"

#include <pthread.h>

namespace twinbit::detail {
namespace {

int depth = 0;  // It changes only in a child, which has one thread.

// On loading, as a program may fork before its first call, and after it has started CUDA itself.
[[maybe_unused]] const int registered = pthread_atfork(nullptr, nullptr, [] { ++depth; });

}  // namespace

int fork_depth() {
  return depth;
}

}  // namespace twinbit::detail
