#include "core/forks.h"

#include "os/os.h"

namespace twinbit::detail {
namespace {

int depth = 0;  // It changes only in a child, which has one thread.

// On loading, as a program may fork before its first call, and after it has started CUDA itself.
[[maybe_unused]] const bool is_registered = os::run_after_forks([] { ++depth; });

}  // namespace

int fork_depth() {
  return depth;
}

}  // namespace twinbit::detail
