// Chooses how to multiply integers. The bounds are near where the methods' times cross on an H100.
#include <algorithm>

#include "linalg/cuda/matmul_integers/methods.h"

namespace twinbit::detail {
namespace {

using namespace cuda_integers;

// With fewer terms than this, the time goes on storing the result.
constexpr int64_t kShortSum = 64;

bool repays_packing(const MatmulJob& job) {
  const int64_t entries = job.m * job.n;
  const int64_t uses_of_a_term = entries / (job.m + job.n);
  const double terms =
      static_cast<double>(job.batches * entries) * static_cast<double>(std::max(job.k, kShortSum));
  return terms >= 0x1p26 && entries >= 4096 && uses_of_a_term >= (job.type == Type::int8 ? 8 : 48);
}

}  // namespace

void matmul_cuda_integers(Queue& any_queue, const MatmulJob& job) {
  CudaQueue& queue = as_cuda(any_queue);
  const auto [shorter, longer] = std::minmax(job.m, job.n);
  const int64_t entries = job.m * job.n;
  const bool is_thin = shorter <= 16 && longer >= std::max<int64_t>(32, 4 * shorter);
  // Whether a thread should have a whole sum to itself.
  const bool fills_card = job.batches * entries >= 1 << 18;
  const bool has_whole_sums = job.k < kShortSum || (fills_card && (!is_thin || job.k < 256));
  if (is_thin && !has_whole_sums) {
    multiply_thin(queue, job);
  } else if (repays_packing(job)) {
    multiply_on_tensor_cores(queue, job, {.by_warpgroups = has_warpgroups(queue.card())});
  } else if (!is_thin && entries > (has_whole_sums ? 256 : 128)) {
    multiply_by_tiles(queue, job);
  } else if (has_whole_sums && (shorter >= 4 || job.k < 16)) {
    multiply_by_columns(queue, job);
  } else {
    multiply_by_entries(queue, job);
  }
}

}  // namespace twinbit::detail
