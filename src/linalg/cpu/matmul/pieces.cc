#include "linalg/cpu/matmul/pieces.h"

#include <algorithm>
#include <numeric>

namespace twinbit::detail {
namespace {

// Waking the first thread costs the most.
constexpr double kLeastSharedNanoseconds = 20'000;
constexpr double kLeastThreadNanoseconds = 5'000;
constexpr double kNanosecondsPerTileStep = 4;
constexpr double kNanosecondsPerByte = 0.04;
// Spare pieces even out cores of unequal speed, but each reads its operands anew.
constexpr int64_t kMostPiecesPerWorker = 4;
constexpr int64_t kLeastSparePieceEntries = 16 << 10;
// Fetching a row of a, or packing a column of b, takes as long as so many entries of c.
constexpr int64_t kCostOfRow = 16;
constexpr int64_t kCostOfColumn = 32;
// Pieces then share no cache line of an aligned c, and end on whole vectors.
constexpr int64_t kColumnGrain = 16;

double nanoseconds_of(const MatmulJob& job, const Method& method) {
  const auto m = static_cast<double>(job.m);
  const auto n = static_cast<double>(job.n);
  const auto k = static_cast<double>(job.k);
  const double tiles = m / method.tile_rows * std::max(n / method.tile_columns, 0.5);
  const double bytes = (m + n) * k * method.element_bytes + m * n * method.sum_bytes;
  return job.batches *
         (tiles * k / method.word_terms * kNanosecondsPerTileStep + bytes * kNanosecondsPerByte);
}

Range part_of(int64_t size, int64_t grain, int64_t index, int64_t parts) {
  const int64_t grains = divide_up(size, grain);
  return {grains * index / parts * grain, std::min(size, grains * (index + 1) / parts * grain)};
}

}  // namespace

int64_t workers_for(double nanoseconds, int workers) {
  if (nanoseconds < kLeastSharedNanoseconds) return 1;
  return static_cast<int64_t>(
      std::clamp<double>(nanoseconds / kLeastThreadNanoseconds, 1, workers));
}

Pieces::Pieces(const MatmulJob& job, const Method& method, int passes, int workers)
    : job_(job), method_(method) {
  const double nanoseconds = passes * nanoseconds_of(job, method);
  const int64_t busy = workers_for(nanoseconds, workers);
  if (busy == 1) return;
  if (job.batches >= kMostPiecesPerWorker * busy) {
    batch_parts_ = busy * workers_for(nanoseconds / busy, kMostPiecesPerWorker);
    return;
  }
  batch_parts_ = job.batches;
  const int64_t parts = busy / std::gcd(busy, job.batches);  // Whole rounds of the workers.
  const int64_t rounds = std::min(job.m * job.n / parts / kLeastSparePieceEntries,
                                  kMostPiecesPerWorker * busy / (parts * job.batches));
  cut_matrices(parts * std::max<int64_t>(rounds, 1));
}

// Finds the grid whose largest piece is done soonest.
void Pieces::cut_matrices(int64_t parts) {
  const int64_t row_grains = divide_up(job_.m, method_.tile_rows);
  const int64_t column_grains = divide_up(job_.n, kColumnGrain);
  int64_t least = INT64_MAX;
  for (int64_t row_parts = 1; row_parts <= std::min(parts, row_grains); ++row_parts) {
    const int64_t column_parts = std::min(parts / row_parts, column_grains);
    const int64_t rows = divide_up(row_grains, row_parts) * method_.tile_rows;
    const int64_t columns = divide_up(column_grains, column_parts) * kColumnGrain;
    const int64_t cost = rows * columns + rows * kCostOfRow + columns * kCostOfColumn;
    if (cost >= least) continue;
    least = cost;
    row_parts_ = row_parts;
    column_parts_ = column_parts;
  }
}

MatmulJob Pieces::operator[](int64_t index) const {
  const Range batches = part_of(job_.batches, 1, index / column_parts_ / row_parts_, batch_parts_);
  const Range rows =
      part_of(job_.m, method_.tile_rows, index / column_parts_ % row_parts_, row_parts_);
  const Range columns = part_of(job_.n, kColumnGrain, index % column_parts_, column_parts_);
  MatmulJob piece = moved(job_, method_, batches.begin, rows.begin, columns.begin);
  piece.batches = batches.size();
  piece.m = rows.size();
  piece.n = columns.size();
  return piece;
}

}  // namespace twinbit::detail
