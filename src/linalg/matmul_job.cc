#include "linalg/matmul_job.h"

#include <cstdlib>

namespace twinbit::detail {
namespace {

MatrixBatch batch_of(const AnyView& view) {
  const int rank = view.rank();
  const auto step = [&](int axis) { return view.shape()[axis] == 1 ? 1 : view.strides()[axis]; };
  const bool repeats = rank == 2 || view.shape()[0] == 1;
  return {view.address(), repeats ? 0 : view.strides()[0], step(rank - 2), step(rank - 1)};
}

}  // namespace

MatmulJob::MatmulJob(const Task& task)
    : type(task.inputs[0].view.type()),
      a(batch_of(task.inputs[0].view)),
      b(batch_of(task.inputs[1].view)),
      c(batch_of(task.output)) {
  const Shape& shape = task.output.shape();
  const int rank = shape.rank();
  batches = rank == 2 ? 1 : shape[0];
  m = shape[rank - 2];
  n = shape[rank - 1];
  k = task.inputs[0].view.shape()[rank - 1];
  if (std::abs(c.column_step) > std::abs(c.row_step)) *this = transposed();
}

MatmulJob MatmulJob::transposed() const {
  MatmulJob job = *this;
  job.m = n;
  job.n = m;
  job.a = b.transposed();
  job.b = a.transposed();
  job.c = c.transposed();
  return job;
}

}  // namespace twinbit::detail
