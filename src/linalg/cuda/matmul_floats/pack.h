// Lays float32 operands out as the fastest tiles read them: a line of aligned vectors for each
// term.
#pragma once

#include "backends/cuda/cuda_queue.h"
#include "core/scratch.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::cuda_floats {

/// The most working memory for one operand.
inline constexpr int64_t kMostPackedBytes = int64_t{256} << 20;

/// What packing the job's b takes: 0 if it lies so already. For a, pass the transposed job.
int64_t bytes_to_pack_b(const MatmulJob& job);

/// The same job, with copies in `scratch` of the operands that need packing.
MatmulJob packed(cudaStream_t stream, Scratch& scratch, const MatmulJob& job);

}  // namespace twinbit::detail::cuda_floats
