// A thread sums one entry, straight from memory. Where K is long, several threads take turns at its
// runs, and add their sums up in shared memory.
#include <bit>

#include "linalg/cuda/matmul_integers/methods.h"
#include "linalg/cuda/matmul_integers/terms.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

template <class T>
__device__ uint32_t sum_runs(const MatmulJob& job, const Entry& entry, int64_t term, int64_t end,
                             int stride) {
  const int64_t a_step = job.a.column_step;
  const int64_t b_step = job.b.row_step;
  const T* a = job.a.at<T>(entry.batch, entry.row, term);
  const T* b = job.b.at<T>(entry.batch, term, entry.column);
  uint32_t sum = 0;
#pragma unroll 1
  for (; term + kRunTerms <= end; term += stride, a += stride * a_step, b += stride * b_step) {
    const int terms = std::max(count_left(end - term), int{kRunTerms});
    sum = add_products(load_run(a, a_step, terms), load_run(b, b_step, terms), sum);
  }
#pragma unroll 4
  for (int left = count_left(end - term); left > 0; --left, a += a_step, b += b_step)
    sum += static_cast<uint32_t>(__ldg(a)) * static_cast<uint32_t>(__ldg(b));
  return sum;
}

// A block has 2^`width_bits` entries.
template <class T>
__global__ void __launch_bounds__(kThreads)
    sum_entries(const MatmulJob job, const Splits splits, int width_bits) {
  __shared__ uint32_t sums[kThreads];
  const unsigned width = 1 << width_bits;
  const unsigned turn = threadIdx.x >> width_bits;
  const Entry entry =
      entry_at((int64_t{blockIdx.x} << width_bits) + (threadIdx.x & (width - 1)), job.m, job.n);
  const bool exists = entry.batch < job.batches;
  const auto [first, end] = terms_of(splits, blockIdx.y, job.k);
  const int stride = kThreads * kRunTerms >> width_bits;
  uint32_t sum = exists ? sum_runs<T>(job, entry, first + turn * kRunTerms, end, stride) : 0;
  for (unsigned half = kThreads / 2; half >= width; half /= 2) {
    if (threadIdx.x >= half && threadIdx.x < 2 * half) sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x < half) sum += sums[threadIdx.x + half];
  }
  if (exists && turn == 0)
    put(job.c.at<uint32_t>(entry.batch, entry.row, entry.column), sum, splits.adds);
}

}  // namespace

void multiply_by_entries(CudaQueue& queue, const MatmulJob& job) {
  // Entries of one matrix stay side by side, as they share their loads.
  const auto neighbours = std::bit_ceil<uint64_t>(std::min<int64_t>(job.m * job.n, kWarp));
  const auto runs = std::bit_floor<uint64_t>(divide_up(job.k, kRunTerms));
  const auto width = static_cast<int64_t>(std::max(neighbours, kThreads / runs));
  const int64_t blocks = divide_up(job.batches * job.m * job.n, width);
  const Splits splits = prepare_splits(queue, job,
                                       {.blocks = blocks,
                                        .blocks_per_multiprocessor = 8,
                                        .step_terms = kThreads / width * kRunTerms,
                                        .fewest_steps = 4});
  launch(queue, job.type == Type::int8 ? sum_entries<int8_t> : sum_entries<int32_t>, blocks,
         splits.count, job, splits, std::countr_zero<uint64_t>(width));
}

}  // namespace twinbit::detail::cuda_integers
