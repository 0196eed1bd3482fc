// Cutting tasks into tasks of smaller regions.
#pragma once

#include <optional>
#include <vector>

#include "core/place/operands.h"

namespace twinbit::detail {

Task narrow(const Task& task, const Region& region);

/// Into about `wanted` pieces, for so many threads of one processor.
void cut_evenly(const Task& task, int64_t wanted, int workers, std::vector<Task>& pieces);

std::vector<Task> cut_randomly(std::span<const Task> tasks, uint64_t seed);

/// In two, with about `share` in the first, along the axis that repeats the least of the arrays.
/// Neither is smaller than the plan's grain, unless `is_forced`.
std::optional<std::array<Region, 2>> cut_in_two(const Task& task, const Region& region,
                                                double share, bool is_forced);

}  // namespace twinbit::detail
