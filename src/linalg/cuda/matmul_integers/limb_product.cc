// Lays out a job's planes, in pieces that bound the working memory.
#include "linalg/cuda/matmul_integers/limb_product.h"

#include <algorithm>

#include "core/scratch.h"
#include "linalg/cuda/matmul_integers/methods.h"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int64_t kCacheLine = 128;

int64_t packed_row_bytes(int64_t k) {
  const int64_t unit = k > 2 * kCacheLine ? kCacheLine : kPlaneAlignment;
  return divide_up(k, unit) * unit;
}

int64_t matrices_of(const MatmulJob& job, const MatrixBatch& operand) {
  return operand.batch_step == 0 ? 1 : job.batches;
}

int64_t limb_bytes(const MatmulJob& job) {
  const int64_t rows = matrices_of(job, job.a) * job.m + matrices_of(job, job.b) * job.n;
  return rows * packed_row_bytes(job.k) * size_of(job.type);
}

bool is_own_plane(const MatmulJob& job, const MatrixBatch& operand) {
  const auto is_aligned = [](int64_t bytes) { return bytes >= 0 && bytes % kPlaneAlignment == 0; };
  return job.type == Type::int8 && operand.column_step == 1 && operand.row_step >= job.k &&
         is_aligned(job.k) && is_aligned(operand.row_step) && is_aligned(operand.batch_step) &&
         is_aligned(reinterpret_cast<intptr_t>(operand.first));
}

Planes planes_of(const MatmulJob& job, const MatrixBatch& operand, int64_t rows, Scratch& scratch) {
  const auto limbs = static_cast<int>(size_of(job.type));
  const bool repeats = operand.batch_step == 0;
  Planes planes{.count = static_cast<int>(matrices_of(job, operand)) * limbs,
                .per_batch = repeats ? 0 : limbs};
  if (is_own_plane(job, operand)) {
    planes.first = static_cast<int8_t*>(operand.first);
    planes.row_step = operand.row_step;
    planes.plane_step = repeats ? rows * planes.row_step : operand.batch_step;
  } else {
    planes.row_step = packed_row_bytes(job.k);
    planes.plane_step = rows * planes.row_step;
    planes.first = scratch.take<int8_t>(planes.count * planes.plane_step);
  }
  return planes;
}

void multiply_piece(CudaQueue& queue, const MatmulJob& job, bool by_warpgroups, bool adds) {
  Scratch scratch(queue);
  const LimbProduct product{
      .job = job,
      .a = planes_of(job, job.a, job.m, scratch),
      .b = planes_of(job, job.b.transposed(), job.n, scratch),
      .used_bits = job.type == Type::int8 ? nullptr : scratch.take<uint32_t>(2),
      .splits = {.adds = adds}};
  pack_limbs(queue, product);
  (by_warpgroups ? multiply_by_warpgroups : multiply_by_warps)(queue, product);
}

void advance(MatrixBatch& matrices, Type type, int64_t elements) {
  matrices.first = static_cast<std::byte*>(matrices.first) + elements * size_of(type);
}

// Halves the batches, or else the longest side, until the limbs fit.
void multiply_pieces(CudaQueue& queue, const MatmulJob& job, const TensorOptions& options,
                     bool adds) {
  const int64_t longest = std::max({job.m, job.n, job.k});
  const bool can_be_cut = job.batches > 1 || longest > kCacheLine;
  if (!can_be_cut || std::max(limb_bytes(job), job.batches) <= options.most_limb_bytes)
    return multiply_piece(queue, job, options.by_warpgroups, adds);

  MatmulJob first = job;
  MatmulJob second = job;
  const auto cut = [&](int64_t MatmulJob::* size, int64_t unit, int64_t a_step, int64_t b_step,
                       int64_t c_step) {
    const int64_t half = divide_up(job.*size / 2, unit) * unit;
    first.*size = half;
    second.*size -= half;
    advance(second.a, job.type, half * a_step);
    advance(second.b, job.type, half * b_step);
    advance(second.c, Type::int32, half * c_step);
  };
  if (job.batches > 1) {
    cut(&MatmulJob::batches, 1, job.a.batch_step, job.b.batch_step, job.c.batch_step);
  } else if (longest == job.m) {
    cut(&MatmulJob::m, kCacheLine, job.a.row_step, 0, job.c.row_step);
  } else if (longest == job.n) {
    cut(&MatmulJob::n, kCacheLine, 0, job.b.column_step, job.c.column_step);
  } else {
    cut(&MatmulJob::k, kCacheLine, job.a.column_step, job.b.row_step, 0);
  }
  multiply_pieces(queue, first, options, adds);
  multiply_pieces(queue, second, options, adds || second.k != job.k);
}

}  // namespace

bool has_warpgroups(const Card& card) {
  int major = 0;
  check_cuda(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, card.index),
             "reading the card's generation");
  return major == 9;
}

void multiply_on_tensor_cores(CudaQueue& queue, const MatmulJob& job,
                              const TensorOptions& options) {
  multiply_pieces(queue, job, options, false);
}

}  // namespace twinbit::detail::cuda_integers
