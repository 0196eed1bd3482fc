// The CUDA kernels of float products. Each computes any job of its type; they differ in speed.
#pragma once

#include <span>
#include <string_view>

#include "backends/cuda/cuda_queue.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::cuda_floats {

/// The time of one piece in cycles, as measured on an H100.
struct Cycles {
  double per_term;        ///< On a multiprocessor that is kept full.
  double per_term_alone;  ///< With no other piece to hide its waits.
  double fixed;           ///< To start, and to store its sums.
};

struct Kernel {
  std::string_view name;
  int rows;  ///< Of the pieces that it cuts the product into.
  int columns;
  int depth;  ///< It rounds the number of terms up to a multiple of this.
  int shared_bytes;
  bool needs_packing;  ///< `launch` takes only what `packed` gives.
  Cycles cycles;
  void (*launch)(cudaStream_t stream, const MatmulJob& job);
};

std::span<const Kernel> fma_tile_kernels(Type type);
/// For float64, on cards that pass `has_exact_tensor_cores`. The smallest is last.
std::span<const Kernel> tensor_tile_kernels();
const Kernel& few_rows_kernel(Type type);
const Kernel& direct_kernel(Type type);
/// Whether b's columns are made of aligned vectors, which the direct kernel loads whole.
bool has_vectors_of_terms(const MatmulJob& job);

/// Whether the card has fast float64 tensor cores that give the definition's bits. The first call
/// for a card tries them, on a stream of its own, and waits for that.
bool has_exact_tensor_cores(const CudaQueue& queue);

/// Computes `job` with `kernel`, packing the operands if that needs it.
void multiply_with(const Kernel& kernel, CudaQueue& queue, const MatmulJob& job);

}  // namespace twinbit::detail::cuda_floats
