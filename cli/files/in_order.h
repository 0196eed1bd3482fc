#pragma once

#include <cstddef>
#include <functional>

namespace twinbit::cli {

/// What is left to do for one item once its turn has come.
using Finish = std::function<void()>;

/// Calls `work` for each index below `count` on `workers` threads, and what each call returns in
/// the order of the indices, one at a time. No more than `most_unfinished` items are in hand at
/// once. An exception stops the rest, and is thrown again here.
void work_in_order(size_t count, int workers, size_t most_unfinished,
                   const std::function<Finish(size_t)>& work);

}  // namespace twinbit::cli
