#pragma once

#include <functional>

namespace twinbit::detail {

/// Has `job`, which must not throw, run on a thread of its own. Threads are kept for later jobs, as
/// starting one takes as long as sending a megabyte. It returns false if none could be started.
bool run_on_spare_thread(std::function<void()> job);

}  // namespace twinbit::detail
