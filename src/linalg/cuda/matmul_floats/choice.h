// Which kernel is fastest for a job on a card.
#pragma once

#include "linalg/cuda/matmul_floats/kernels.h"

namespace twinbit::detail::cuda_floats {

/// `kernel` is to compute the first `rows` and `columns`. What is left, if anything, is a fringe
/// that would have cost it another wave of blocks, and is a job for another kernel.
struct KernelChoice {
  const Kernel* kernel;
  bool transposes;  ///< It is to take the transposed job.
  int64_t rows;
  int64_t columns;
  double cycles;
};

KernelChoice choose(const Card& card, bool has_tensor_cores, const MatmulJob& job);

/// The job of some rows and columns of the product.
MatmulJob part_of(const MatmulJob& job, int64_t row, int64_t rows, int64_t column, int64_t columns);

}  // namespace twinbit::detail::cuda_floats
