// `matmul` of float32 and float64 on CUDA: cuts a job where that pays, and launches the parts.
#include <array>
#include <optional>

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

/// Empty if the job's operands can be packed whole.
std::optional<std::array<MatmulJob, 2>> halves_to_pack(const Kernel& kernel, const MatmulJob& job) {
  if (bytes_to_pack_b(job) > kMostPackedBytes) return halves_of_b(job, kernel.columns);
  if (bytes_to_pack_b(job.transposed()) <= kMostPackedBytes) return std::nullopt;
  const auto [upper, lower] = halves_of_b(job.transposed(), kernel.rows);
  return std::array{upper.transposed(), lower.transposed()};
}

void multiply(CudaQueue& queue, bool has_tensor_cores, const MatmulJob& job) {
  const auto [kernel, transposes, rows, columns, cycles] =
      choose(queue.card(), has_tensor_cores, job);
  const MatmulJob body = transposes ? job.transposed() : part_of(job, 0, rows, 0, columns);
  if (const auto halves = kernel->needs_packing ? halves_to_pack(*kernel, body) : std::nullopt) {
    // Each gets a choice of its own, as its blocks fall into other waves.
    for (const MatmulJob& half : *halves) multiply(queue, has_tensor_cores, half);
  } else {
    multiply_with(*kernel, queue, body);
  }
  if (rows < job.m) multiply(queue, has_tensor_cores, part_of(job, rows, job.m - rows, 0, job.n));
  if (columns < job.n)
    multiply(queue, has_tensor_cores, part_of(job, 0, rows, columns, job.n - columns));
}

}  // namespace

void multiply_with(const Kernel& kernel, CudaQueue& queue, const MatmulJob& job) {
  Scratch scratch(queue);
  kernel.launch(queue.stream(), kernel.needs_packing ? packed(queue.stream(), scratch, job) : job);
}

}  // namespace cuda_floats

void matmul_cuda_floats(Queue& queue, const MatmulJob& job) {
  CudaQueue& cuda = as_cuda(queue);
  cuda_floats::multiply(
      cuda, job.type == Type::float64 && cuda_floats::has_exact_tensor_cores(cuda), job);
}

}  // namespace twinbit::detail
