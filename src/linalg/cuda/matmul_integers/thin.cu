// A few rows times a large matrix, which is bound by memory. The matrix is read once, a strip to a
// thread, and the few rows' terms wait in shared memory.
#include "linalg/cuda/matmul_integers/methods.h"
#include "linalg/cuda/matmul_integers/terms.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int kThinRows = 8;

template <class T>
struct FewRows {
  static constexpr int kRuns = Strip<T>::kPatchTerms / kRunTerms;
  static constexpr int kRowWords = kRuns * Run<T>::kWords;

  __device__ void load(const MatrixBatch& a, const T* first, int rows, int terms) {
    constexpr int kTurns = (kThinRows * kRowWords + kThreads - 1) / kThreads;
    const int word = threadIdx.x % kRowWords;
    const int term = word * kWordTerms<T>;
#pragma unroll
    for (int turn = 0; turn < kTurns; ++turn) {
      const int row = (turn * kThreads + threadIdx.x) / kRowWords;
      at[row][word / Run<T>::kWords].run.words[word % Run<T>::kWords] =
          load_word(first + row * a.row_step + term * a.column_step, a.column_step,
                    row < rows ? terms - term : 0);
    }
  }

  // The gap puts each run of a row in banks of its own.
  struct {
    Run<T> run;
    uint32_t gap[sizeof(T) == 1 ? 8 : 4];
  } at[kThinRows][kRuns];
};

// `tiles` counts a matrix's groups of rows, and its patches of columns.
template <class T>
__global__ void __launch_bounds__(kThreads, 3)
    multiply_few_rows(const MatmulJob job, const MatrixBatch b, const Splits splits,
                      const Entry tiles) {
  constexpr int kColumns = Strip<T>::kPatchRows;
  __shared__ FewRows<T> few;
  __shared__ uint32_t totals[kThinRows][kColumns];
  const Entry tile = entry_at(blockIdx.x, tiles.row, tiles.column);
  const int64_t top = tile.row * kThinRows;
  const int64_t left = tile.column * kColumns;
  const int rows = std::min(count_left(job.m - top), int{kThinRows});
  const int columns = count_left(job.n - left);
  for (int index = threadIdx.x; index < rows * kColumns; index += kThreads)
    totals[index / kColumns][index % kColumns] = 0;

  Strip<T> strip(b);
  uint32_t sums[kThinRows][Strip<T>::kRows] = {};
  const auto [first, end] = terms_of(splits, blockIdx.y, job.k);
  for (int64_t term = first; term < end; term += Strip<T>::kPatchTerms) {
    const int terms = count_left(end - term);
    strip.load(b, b.at<T>(tile.batch, left + strip.row, term + strip.term), columns - strip.row,
               terms - strip.term);
    few.load(job.a, job.a.at<T>(tile.batch, top, term), rows, terms);
    __syncthreads();
#pragma unroll
    for (int row = 0; row < kThinRows; ++row) {
      if (row >= rows) break;
      const Run<T> run = few.at[row][strip.term / kRunTerms].run;
#pragma unroll
      for (int column = 0; column < Strip<T>::kRows; ++column)
        sums[row][column] = add_products(run, strip.runs[column], sums[row][column]);
    }
    __syncthreads();
  }

#pragma unroll
  for (int row = 0; row < kThinRows; ++row) {
    if (row >= rows) break;
#pragma unroll
    for (int column = 0; column < Strip<T>::kRows; ++column)
      atomicAdd(&totals[row][strip.row + column], sums[row][column]);
  }
  __syncthreads();
  const bool along_rows = llabs(job.c.column_step) <= llabs(job.c.row_step);
  for (int index = threadIdx.x; index < rows * kColumns; index += kThreads) {
    const int row = along_rows ? index / kColumns : index % rows;
    const int column = along_rows ? index % kColumns : index / rows;
    if (column < columns)
      put(job.c.at<uint32_t>(tile.batch, top + row, left + column), totals[row][column],
          splits.adds);
  }
}

template <class T>
void launch_few_rows(CudaQueue& queue, const MatmulJob& job) {
  const Entry tiles{job.batches, divide_up(job.m, kThinRows),
                    divide_up(job.n, Strip<T>::kPatchRows)};
  const int64_t blocks = tiles.batch * tiles.row * tiles.column;
  const Splits splits = prepare_splits(queue, job,
                                       {.blocks = blocks,
                                        .blocks_per_multiprocessor = 3,
                                        .step_terms = Strip<T>::kPatchTerms,
                                        .fewest_steps = 2});
  launch(queue, multiply_few_rows<T>, blocks, splits.count, job, job.b.transposed(), splits, tiles);
}

}  // namespace

void multiply_thin(CudaQueue& queue, const MatmulJob& job) {
  const auto launcher = job.type == Type::int8 ? launch_few_rows<int8_t> : launch_few_rows<int32_t>;
  launcher(queue, job.m <= job.n ? job : job.transposed());
}

}  // namespace twinbit::detail::cuda_integers
