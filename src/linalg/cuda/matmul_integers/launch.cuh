#pragma once

#include <limits>

#include "backends/cuda/launch.cuh"
#include "linalg/cuda/matmul_integers/splits.h"

namespace twinbit::detail::cuda_integers {

inline constexpr int kThreads = 256;

/// The grid's y counts the splits.
template <int Threads = kThreads, class... Arguments>
void launch(CudaQueue& queue, void (*kernel)(Arguments...), int64_t blocks, int splits,
            const std::type_identity_t<Arguments>&... arguments) {
  if (blocks > std::numeric_limits<int>::max())
    throw Error(ErrorKind::invalid_argument, "matmul: the result is too large for one launch");
  const dim3 grid(static_cast<unsigned>(blocks), splits);
  kernel<<<grid, Threads, 0, queue.stream()>>>(arguments...);
  check_cuda(cudaGetLastError(), "a launch");
}

struct TermRange {
  int64_t first;
  int64_t end;
};

__device__ inline TermRange terms_of(const Splits& splits, int split, int64_t k) {
  const int64_t first = split * splits.terms;
  return {first, std::min(first + splits.terms, k)};
}

struct Entry {
  int64_t batch;
  int64_t row;
  int64_t column;
};

/// Entries are counted along rows, and then through the batches.
__device__ inline Entry entry_at(uint64_t index, uint64_t rows, uint64_t columns) {
  const uint64_t line = index / columns;
  const uint64_t batch = line / rows;
  return {static_cast<int64_t>(batch), static_cast<int64_t>(line - batch * rows),
          static_cast<int64_t>(index - line * columns)};
}

__device__ inline void put(uint32_t* entry, uint32_t sum, bool adds) {
  if (adds) {
    atomicAdd(entry, sum);
  } else {
    *entry = sum;
  }
}

}  // namespace twinbit::detail::cuda_integers
