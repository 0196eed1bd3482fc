// The ways to multiply integers on CUDA. Sums wrap, so any order and any cuts of K give the
// definition's bits. Each method takes any job, and they differ only in speed.
#pragma once

#include "backends/cuda/cuda_queue.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::cuda_integers {

/// For many tiny matrices, and thin ones with few terms.
void multiply_by_columns(CudaQueue& queue, const MatmulJob& job);

/// For a tiny result with many terms.
void multiply_by_entries(CudaQueue& queue, const MatmulJob& job);

/// For a result with a few rows or a few columns.
void multiply_thin(CudaQueue& queue, const MatmulJob& job);

/// For products that are too small to repay packing.
void multiply_by_tiles(CudaQueue& queue, const MatmulJob& job);

struct TensorOptions {
  /// Hopper's `wgmma`, or else the `mma` of every card.
  bool by_warpgroups;
  /// A job whose limbs need more working memory is done in pieces.
  int64_t most_limb_bytes = int64_t{1} << 30;
};

bool has_warpgroups(const Card& card);
void multiply_on_tensor_cores(CudaQueue& queue, const MatmulJob& job, const TensorOptions& options);

}  // namespace twinbit::detail::cuda_integers
