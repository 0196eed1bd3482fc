// When arrays stay in their .npy files, and are worked through in ranges.
#pragma once

#include <filesystem>
#include <functional>

namespace twinbit::cli {

/// Calls `work` if a memory limit was given or the arrays are large, and returns whether it has
/// done the job. If not, the job is to be done in memory.
bool try_in_ranges(int64_t array_bytes, bool has_memory_limit, const std::filesystem::path& output,
                   const std::function<void()>& work);

}  // namespace twinbit::cli
