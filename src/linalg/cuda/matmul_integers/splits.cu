#include "linalg/cuda/matmul_integers/launch.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

__global__ void clear_result(const MatmulJob job) {
  const Entry entry = entry_at(int64_t{blockIdx.x} * kThreads + threadIdx.x, job.m, job.n);
  if (entry.batch < job.batches) *job.c.at<uint32_t>(entry.batch, entry.row, entry.column) = 0;
}

}  // namespace

Splits prepare_splits(CudaQueue& queue, const MatmulJob& job, const SplitRule& rule, bool adds) {
  const int64_t steps = divide_up(job.k, rule.step_terms);
  const int64_t room = queue.card().multiprocessors * rule.blocks_per_multiprocessor / rule.blocks;
  const int64_t wanted = std::max<int64_t>(std::min(room, steps / rule.fewest_steps), 1);
  const int64_t terms = divide_up(steps, wanted) * rule.step_terms;
  const int count = static_cast<int>(divide_up(job.k, terms));
  if (count > 1 && !adds)
    launch(queue, clear_result, divide_up(job.batches * job.m * job.n, kThreads), 1, job);
  return {count, terms, adds || count > 1};
}

}  // namespace twinbit::detail::cuda_integers
