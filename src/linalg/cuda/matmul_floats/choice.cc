// Estimates each kernel's time from the pieces that the busiest multiprocessor gets. No choice can
// change a bit of the result.
#include "linalg/cuda/matmul_floats/choice.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "core/portable.h"
#include "linalg/cuda/matmul_floats/pack.h"

namespace twinbit::detail::cuda_floats {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kLaunchCycles = 5000;
constexpr double kPackedBytesPerCycle = 650;
// The stores of a transposed job are scattered.
constexpr double kScatteredCyclesPerSum = 1;
// A quicker job is not worth the search for a fringe, or its launches.
constexpr double kLeastCyclesToTrim = 20 * kLaunchCycles;

double packing_cycles(const Kernel& kernel, const MatmulJob& job) {
  const int64_t tile_bytes = job.k * std::max(kernel.rows, kernel.columns) * size_of(job.type);
  if (tile_bytes > kMostPackedBytes) return kNever;
  double cycles = 0;
  for (const int64_t bytes : {bytes_to_pack_b(job), bytes_to_pack_b(job.transposed())})
    cycles += bytes == 0 ? 0 : kLaunchCycles + static_cast<double>(bytes) / kPackedBytesPerCycle;
  return cycles;
}

// Without shared memory, threads whose operands are far apart each fill the cache with their own.
// The factors are measured.
double crowding(const Kernel& kernel, const MatmulJob& job) {
  constexpr int64_t kFewBytes = 64;
  if (kernel.shared_bytes > 0 || job.k * size_of(job.type) < kFewBytes) return 1;
  const double by_rows = 12.0 / static_cast<double>(job.n);
  const bool are_apart = std::abs(job.b.row_step) < std::abs(job.b.column_step);
  const double by_columns = !are_apart ? 1 : has_vectors_of_terms(job) ? 1.5 : 4;
  return std::max(by_rows, by_columns);
}

class Chooser {
 public:
  Chooser(const Card& card, bool has_tensor_cores, Type type)
      : card_(card),
        families_{{{&direct_kernel(type), 1},
                   {&few_rows_kernel(type), 1},
                   fma_tile_kernels(type),
                   has_tensor_cores ? tensor_tile_kernels() : std::span<const Kernel>()}} {}

  KernelChoice whole(const MatmulJob& job) const {
    KernelChoice best = {.cycles = kNever};
    for_each_kernel([&](const Kernel& kernel) {
      for (const bool transposes : {false, true}) {
        const double cycles = cycles_of(kernel, job, transposes);
        if (cycles < best.cycles) best = {&kernel, transposes, job.m, job.n, cycles};
      }
    });
    return best;
  }

  KernelChoice trimmed(const MatmulJob& job, KernelChoice best) const {
    for_each_kernel([&](const Kernel& kernel) {
      for (const int64_t rows : {job.m, job.m - job.m % kernel.rows}) {
        for (const int64_t columns : {job.n, job.n - job.n % kernel.columns}) {
          if (rows == 0 || columns == 0) continue;
          double cycles = cycles_of(kernel, part_of(job, 0, rows, 0, columns), false);
          if (cycles >= best.cycles) continue;
          if (rows < job.m) cycles += whole(part_of(job, rows, job.m - rows, 0, job.n)).cycles;
          if (columns < job.n)
            cycles += whole(part_of(job, 0, rows, columns, job.n - columns)).cycles;
          if (cycles < best.cycles) best = {&kernel, false, rows, columns, cycles};
        }
      }
    });
    return best;
  }

 private:
  template <class Visit>
  void for_each_kernel(const Visit& visit) const {
    for (const std::span<const Kernel> family : families_) {
      for (const Kernel& kernel : family) {
        if (kernel.shared_bytes <= card_.shared_bytes_per_block) visit(kernel);
      }
    }
  }

  double cycles_of(const Kernel& kernel, const MatmulJob& given, bool transposes) const {
    const MatmulJob job = transposes ? given.transposed() : given;
    const int64_t pieces =
        job.batches * divide_up(job.m, kernel.rows) * divide_up(job.n, kernel.columns);
    const auto turns = static_cast<double>(divide_up(pieces, card_.multiprocessors));
    const auto terms = static_cast<double>(round_up(job.k, kernel.depth));
    const int64_t sums =
        std::min<int64_t>(job.m, kernel.rows) * std::min<int64_t>(job.n, kernel.columns);
    const double fixed =
        kernel.cycles.fixed + (transposes ? static_cast<double>(sums) * kScatteredCyclesPerSum : 0);
    const double per_term = std::max(turns * kernel.cycles.per_term * crowding(kernel, job),
                                     kernel.cycles.per_term_alone);
    return kLaunchCycles + terms * per_term + turns * fixed +
           (kernel.needs_packing ? packing_cycles(kernel, job) : 0);
  }

  Card card_;
  std::array<std::span<const Kernel>, 4> families_;
};

void* address_in(const MatrixBatch& matrix, Type type, int64_t row, int64_t column) {
  return static_cast<std::byte*>(matrix.first) +
         (row * matrix.row_step + column * matrix.column_step) * size_of(type);
}

}  // namespace

KernelChoice choose(const Card& card, bool has_tensor_cores, const MatmulJob& job) {
  const Chooser chooser(card, has_tensor_cores, job.type);
  const KernelChoice whole = chooser.whole(job);
  return whole.cycles < kLeastCyclesToTrim ? whole : chooser.trimmed(job, whole);
}

MatmulJob part_of(const MatmulJob& job, int64_t row, int64_t rows, int64_t column,
                  int64_t columns) {
  MatmulJob part = job;
  part.m = rows;
  part.n = columns;
  part.a.first = address_in(job.a, job.type, row, 0);
  part.b.first = address_in(job.b, job.type, 0, column);
  part.c.first = address_in(job.c, job.type, row, column);
  return part;
}

}  // namespace twinbit::detail::cuda_floats
