// `matmul` on the CPU: picks the cheapest exact method, and shares the job among the threads.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "core/backend.h"
#include "linalg/cpu/matmul/blocks.h"
#include "linalg/cpu/matmul/pieces.h"

namespace twinbit::detail {
namespace {

// With fewer rows or columns than this, or fewer terms, finding the range of int32 does not pay.
constexpr int64_t kLeastScannedSide = 32;
// Smaller products of int8 are not worth packing.
constexpr int64_t kLeastPackedTerms = 2048;
constexpr int64_t kLeastDotTerms = 64;
constexpr int64_t kScannedAtOnce = 16 << 10;
constexpr double kNanosecondsPerScannedValue = 0.2;

// The product of two high limbs is a multiple of 2^32.
constexpr std::array<Pass, 3> kPasses = {
    {{Limb::high, Limb::low}, {Limb::low, Limb::low}, {Limb::low, Limb::high}}};
constexpr std::span<const Pass> kOnePass = std::span(kPasses).subspan(1, 1);

struct Choice {
  const Method& method;
  std::span<const Pass> passes = kOnePass;
};

void for_each_part(Queue& queue, int64_t parts, FunctionRef<void(int64_t)> body) {
  if (parts == 1) return body(0);
  queue.for_each(parts, body);
}

/// The narrowest of 1, 2 and 4 bytes that holds every value of an int32 operand.
int bytes_needed(Queue& queue, const Methods& methods, MatrixBatch matrix, int64_t batches,
                 int64_t rows, int64_t columns) {
  if (matrix.batch_step == 0) batches = 1;
  if (std::abs(matrix.row_step) < std::abs(matrix.column_step)) {
    matrix = matrix.transposed();
    std::swap(rows, columns);
  }
  const int64_t band_rows = divide_up(kScannedAtOnce, columns);
  const int64_t bands_per_batch = divide_up(rows, band_rows);
  const int64_t bands = batches * bands_per_batch;
  const int64_t parts =
      workers_for(kNanosecondsPerScannedValue * batches * rows * columns, queue.workers());
  std::atomic<uint32_t> bits = 0;
  for_each_part(queue, parts, [&](int64_t part) {
    const int64_t end = bands * (part + 1) / parts;
    for (int64_t band = bands * part / parts; band < end && bits <= INT16_MAX; ++band) {
      const int64_t top = band % bands_per_batch * band_rows;
      bits |= methods.magnitude_bits({matrix.at<int32_t>(band / bands_per_batch, top, 0),
                                      matrix.row_step, matrix.column_step,
                                      std::min(band_rows, rows - top), columns});
    }
  });
  return bits <= INT8_MAX ? 1 : bits <= INT16_MAX ? 2 : 4;
}

Choice choose_for_int32(Queue& queue, const Methods& methods, const MatmulJob& job) {
  if (std::min({job.m, job.n, job.k}) < kLeastScannedSide) return {methods.int32};
  const int a_bytes = bytes_needed(queue, methods, job.a, job.batches, job.m, job.k);
  const int b_bytes = bytes_needed(queue, methods, job.b, job.batches, job.k, job.n);
  if (a_bytes == 1 && b_bytes == 1) return {methods.int32_bytes};
  const std::span passes(kPasses.begin() + (a_bytes == 4 ? 0 : 1),
                         kPasses.begin() + (b_bytes == 4 ? 3 : 2));
  if (passes.size() > 1 && !methods.prefers_limbs) return {methods.int32};
  return {methods.int32_pairs, passes};
}

Choice choose(Queue& queue, const MatmulJob& job) {
  const Methods& methods = methods_for(queue);
  if (job.type == Type::float32) return {methods.float32};
  if (job.type == Type::float64) return {methods.float64};
  if (job.type == Type::int32) return choose_for_int32(queue, methods, job);
  const bool is_small = job.k < kLeastPackedTerms / (job.m * job.n);
  const bool is_flat = job.m <= methods.int8.tile_rows && job.n >= methods.int8.tile_columns;
  return {job.b.column_step == 1 && (is_small || is_flat) ? methods.int8 : methods.int8_packed};
}

bool is_dots(const MatmulJob& job) {
  return job.n == 1 && job.k >= kLeastDotTerms && job.a.column_step == 1 && job.b.row_step == 1;
}

/// Lanes run along the rows of b and c. Where those are very short, the columns may serve better.
MatmulJob oriented(const MatmulJob& job) {
  if (is_dots(job)) return job;
  if (is_dots(job.transposed())) return job.transposed();
  const bool has_long_columns = job.n <= 8 && job.m > 4 * job.n && job.k >= 16;
  if (has_long_columns && job.a.row_step == 1) return job.transposed();
  return job;
}

void multiply_piece(Queue& queue, const MatmulJob& piece, const Choice& choice) {
  const Method& method = choice.method;
  if (!is_dots(piece) || piece.m < method.least_dot_rows)
    return multiply_in_blocks(queue, piece, method, choice.passes);
  for (int64_t batch = 0; batch < piece.batches; ++batch)
    method.multiply_by_dots(moved(piece, method, batch, 0, 0));
}

void multiply(Queue& queue, const MatmulJob& job) {
  const Choice choice = choose(queue, job);
  const Pieces pieces(job, choice.method, std::ssize(choice.passes), queue.workers());
  for_each_part(queue, pieces.count(),
                [&](int64_t index) { multiply_piece(queue, pieces[index], choice); });
}

}  // namespace

void matmul_cpu(Queue& queue, const MatmulJob& job) {
  multiply(queue, oriented(job));
}

}  // namespace twinbit::detail
