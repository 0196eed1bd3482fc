// `matmul` of float32 and float64 on CUDA: cuts a job where that pays, and launches the parts.
#include "core/portable.h"
#include "linalg/cuda/matmul_floats/choice.h"
#include "linalg/cuda/matmul_floats/pack.h"

namespace twinbit::detail {
namespace cuda_floats {
namespace {

std::array<MatmulJob, 2> halves_of_batch(const MatmulJob& job) {
  std::array<MatmulJob, 2> halves = {job, job};
  halves[0].batches = job.batches / 2;
  halves[1].batches -= halves[0].batches;
  for (MatrixBatch* matrix : {&halves[1].a, &halves[1].b, &halves[1].c})
    matrix->first = matrix->at<float>(halves[0].batches, 0, 0);
  return halves;
}

/// Two jobs, each with about half of b, cut between tiles.
std::array<MatmulJob, 2> halves_of_b(const MatmulJob& job, int tile) {
  if (job.batches > 1 && job.b.batch_step != 0) return halves_of_batch(job);
  const int64_t half = round_up(divide_up(job.n, 2), tile);
  return {part_of(job, 0, job.m, 0, half), part_of(job, 0, job.m, half, job.n - half)};
}

}  // namespace

void multiply_with(const Kernel& kernel, CudaQueue& queue, const MatmulJob& job) {
  if (!kernel.needs_packing) {
    kernel.launch(queue.stream(), job);
  } else if (bytes_to_pack_b(job) > kMostPackedBytes) {
    for (const MatmulJob& half : halves_of_b(job, kernel.columns))
      multiply_with(kernel, queue, half);
  } else if (bytes_to_pack_b(job.transposed()) > kMostPackedBytes) {
    for (const MatmulJob& half : halves_of_b(job.transposed(), kernel.rows))
      multiply_with(kernel, queue, half.transposed());
  } else {
    Scratch scratch(queue);
    kernel.launch(queue.stream(), packed(queue.stream(), scratch, job));
  }
}

}  // namespace cuda_floats

void matmul_cuda_floats(Queue& queue, const MatmulJob& job) {
  using namespace cuda_floats;
  CudaQueue& cuda = as_cuda(queue);
  const bool has_tensor_cores = job.type == Type::float64 && has_exact_tensor_cores(cuda);
  const auto [kernel, transposes, rows, columns, cycles] =
      choose(cuda.card(), has_tensor_cores, job);
  multiply_with(*kernel, cuda, transposes ? job.transposed() : part_of(job, 0, rows, 0, columns));
  if (rows < job.m) matmul_cuda_floats(queue, part_of(job, rows, job.m - rows, 0, job.n));
  if (columns < job.n) matmul_cuda_floats(queue, part_of(job, 0, rows, columns, job.n - columns));
}

}  // namespace twinbit::detail
