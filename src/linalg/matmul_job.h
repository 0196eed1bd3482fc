// One task of `matmul`, as its paths take it.
#pragma once

#include "core/plan.h"

namespace twinbit::detail {

/// Steps count elements. They may be negative, or 0 for an operand that repeats.
struct MatrixBatch {
  template <class T>
  TWINBIT_PORTABLE T* at(int64_t batch, int64_t row, int64_t column) const {
    return static_cast<T*>(first) + batch * batch_step + row * row_step + column * column_step;
  }

  MatrixBatch transposed() const { return {first, batch_step, column_step, row_step}; }

  void* first;
  int64_t batch_step;
  int64_t row_step;
  int64_t column_step;
};

/// c (m, n) = a (m, k) x b (k, n), for each of the batches. No size is 0. Along an axis of one
/// element, the step is 1.
struct MatmulJob {
  explicit MatmulJob(const Task& task);

  /// The same products, with b's transpose times a's into c's. The bits are the same.
  MatmulJob transposed() const;

  Type type;  ///< Of a and b. For int8, c is int32.
  int64_t batches;
  int64_t m;
  int64_t n;
  int64_t k;
  MatrixBatch a;
  MatrixBatch b;
  MatrixBatch c;  ///< Its column step is no larger in size than its row step.
};

/// Each back end's path. That of the CPU spreads the job over the queue's threads itself.
void matmul_reference(const MatmulJob& job);
void matmul_cpu(Queue& queue, const MatmulJob& job);
void matmul_cuda_floats(Queue& queue, const MatmulJob& job);
void matmul_cuda_integers(Queue& queue, const MatmulJob& job);
void matmul_vulkan(Queue& queue, const MatmulJob& job);

}  // namespace twinbit::detail
