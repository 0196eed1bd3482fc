// A thread sums four entries of one column, straight from memory, four terms at a time. They share
// b's terms, and neighbouring threads share a's.
#include "linalg/cuda/matmul_integers/methods.h"
#include "linalg/cuda/matmul_integers/terms.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int kRows = 4;
constexpr int kTerms = 4;

template <class T>
struct alignas(kTerms * sizeof(T)) Terms {
  static constexpr int kWords = kTerms / kWordTerms<T>;

  __device__ static Terms gather(const T* first, int64_t step, int count) {
    Terms terms;
#pragma unroll
    for (int word = 0; word < kWords; ++word)
      terms.words[word] = load_word(first + word * step, step, count - word);
    return terms;
  }

  uint32_t words[kWords];
};

template <class T, bool IsAligned>
__global__ void __launch_bounds__(kThreads)
    sum_columns(const MatmulJob job, int64_t groups_of_rows) {
  const Entry group = entry_at(int64_t{blockIdx.x} * kThreads + threadIdx.x, groups_of_rows, job.n);
  if (group.batch >= job.batches) return;
  const int64_t top = group.row * kRows;
  const int rows = count_left(job.m - top);
  const T* a = job.a.at<T>(group.batch, top, 0);
  const T* b = job.b.at<T>(group.batch, 0, group.column);
  uint32_t sums[kRows] = {};
#pragma unroll(IsAligned ? 2 : 1)
  for (int64_t left = job.k; left > 0; left -= kTerms) {
    const int count = IsAligned ? kTerms : count_left(left);
    const auto column = Terms<T>::gather(b, job.b.row_step, count);
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
      const T* first = a + min(row, rows - 1) * job.a.row_step;
      const auto terms = IsAligned ? *reinterpret_cast<const Terms<T>*>(first)
                                   : Terms<T>::gather(first, job.a.column_step, count);
#pragma unroll
      for (int word = 0; word < Terms<T>::kWords; ++word)
        sums[row] = add_products<T>(terms.words[word], column.words[word], sums[row]);
    }
    a += kTerms * job.a.column_step;
    b += kTerms * job.b.row_step;
  }
  uint32_t* c = job.c.at<uint32_t>(group.batch, top, group.column);
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    if (row < rows) c[row * job.c.row_step] = sums[row];
  }
}

template <class T>
void launch_columns(CudaQueue& queue, const MatmulJob& job) {
  const MatrixBatch& a = job.a;
  const bool is_aligned = a.column_step == 1 && (job.k | a.row_step | a.batch_step) % kTerms == 0 &&
                          reinterpret_cast<uintptr_t>(a.first) % alignof(Terms<T>) == 0;
  const int64_t groups_of_rows = divide_up(job.m, kRows);
  launch(queue, is_aligned ? sum_columns<T, true> : sum_columns<T, false>,
         divide_up(job.batches * groups_of_rows * job.n, kThreads), 1, job, groups_of_rows);
}

}  // namespace

void multiply_by_columns(CudaQueue& queue, const MatmulJob& job) {
  (job.type == Type::int8 ? launch_columns<int8_t> : launch_columns<int32_t>)(queue, job);
}

}  // namespace twinbit::detail::cuda_integers
