// Cuts a job into pieces that shaders can count in 32 bits, and sums into runs of terms.
#pragma once

#include "core/function_ref.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::vulkan_matmul {

inline constexpr int64_t kMostEntries = int64_t{1} << 30;

/// The size of the fewest equal parts that are no larger than `most`, or than 1.
int64_t even_part(int64_t size, int64_t most);

/// No piece has more than `kMostEntries`, nor more rows or columns than `most_lines`.
void for_each_piece(const MatmulJob& job, int64_t most_lines, int64_t most_batches,
                    FunctionRef<void(const MatmulJob&)> visit);

/// In order. Each run after the first `carries` on from the sums that c holds.
void for_each_run(const MatmulJob& job, int64_t most_terms,
                  FunctionRef<void(const MatmulJob& run, bool carries)> visit);

}  // namespace twinbit::detail::vulkan_matmul
