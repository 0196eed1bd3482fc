// `matmul` on Vulkan: the choice of arithmetic, by the device, and of method, by the sizes.
#include "linalg/vulkan/matmul/works.h"

namespace twinbit::detail {
namespace vulkan_matmul {
namespace {

Arithmetic arithmetic_for(VulkanQueue& queue, Type type) {
  if (type == Type::int8)
    return queue.traits().has_byte_dots ? Arithmetic::int8_dots : Arithmetic::int8;
  if (type == Type::int32) return Arithmetic::int32;
  const bool rounds = type == Type::float64 || queue.traits().rounds_on_request;
  return rounds && queue.fuses(type) ? Arithmetic::floats_by_hardware
                                     : Arithmetic::floats_by_integers;
}

OperandLines rows_of(VulkanQueue& queue, const MatrixBatch& matrices, int64_t bytes) {
  return {static_cast<int64_t>(queue.address_of(matrices.first)), matrices.batch_step * bytes,
          matrices.row_step * bytes, matrices.column_step * bytes};
}

// Packing pays if each operand is used often, and there are tiles enough to fill the device.
bool suits_tiles(const MatmulJob& job, int64_t busy_threads) {
  const int64_t entries = job.batches * job.m * job.n;
  return std::min(job.m, job.n) >= 24 && entries >= busy_threads &&
         job.k >= divide_up(64 * busy_threads, entries);
}

// Sharing terms does not pay if they are few, or if a strip would be mostly empty and there are
// threads enough to hide each one's loads.
bool suits_entries(const MatmulJob& job, int64_t busy_threads) {
  const int64_t entries = job.m * job.n;
  return job.k <= 32 || (entries <= 32 && job.batches * entries >= busy_threads);
}

}  // namespace

Multiplier::Multiplier(VulkanQueue& owner, Type operand_type)
    : queue(owner), type(operand_type), arithmetic(arithmetic_for(queue, type)) {}

Product Multiplier::product_of(const MatmulJob& job) const {
  return {rows_of(queue, job.a, size_of(type)), rows_of(queue, job.b.transposed(), size_of(type)),
          rows_of(queue, job.c, sum_bytes()),   static_cast<int32_t>(job.batches),
          static_cast<int32_t>(job.m),          static_cast<int32_t>(job.n),
          static_cast<int32_t>(job.k)};
}

}  // namespace vulkan_matmul

void matmul_vulkan(Queue& queue, const MatmulJob& job) {
  using namespace vulkan_matmul;
  const Multiplier multiplier(as_vulkan(queue), job.type);
  const int64_t busy_threads = multiplier.queue.traits().busy_threads;
  if (multiplier.arithmetic != Arithmetic::floats_by_integers && suits_tiles(job, busy_threads)) {
    multiply_by_tiles(multiplier, job);
  } else if (suits_entries(job, busy_threads)) {
    multiply_by_entries(multiplier, job);
  } else {
    multiply_by_strips(multiplier, job);
  }
}

}  // namespace twinbit::detail
