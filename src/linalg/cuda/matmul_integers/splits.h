// A result too small to fill the card has its K cut up, and the blocks add their sums atomically.
#pragma once

#include "backends/cuda/cuda_queue.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::cuda_integers {

struct Splits {
  int count;
  int64_t terms;  ///< In each but the last, which has at least one.
  bool adds;      ///< To the result, in place of overwriting it.
};

struct SplitRule {
  int64_t blocks;                 ///< Without splits.
  int blocks_per_multiprocessor;  ///< That fill the card.
  int64_t step_terms;             ///< A split is whole steps.
  int fewest_steps;               ///< In a split, to repay the clearing and the atomics.
};

/// Clears the result if the splits need that. With `adds`, it holds earlier terms' sums, and stays.
Splits prepare_splits(CudaQueue& queue, const MatmulJob& job, const SplitRule& rule,
                      bool adds = false);

}  // namespace twinbit::detail::cuda_integers
