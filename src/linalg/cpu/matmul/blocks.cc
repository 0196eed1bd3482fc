// A block of b is packed to stay in the second-level cache, and all the rows of a pass over it, a
// tile's height at a time. Blocks follow one another along K, and c carries the sums between them.
// An operand whose elements are already words is read in place, where that is no slower.
#include "linalg/cpu/matmul/blocks.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "core/scratch.h"

namespace twinbit::detail {
namespace {

// An operand of this size stays in the first-level cache, whatever its layout.
constexpr int64_t kNearBytes = 32 << 10;
// So many rows of b are streamed at once, which the hardware's prefetcher can still follow.
constexpr int64_t kStreamedRows = 8;
// Rows of a that are packed together when its columns are contiguous: whole tiles and vectors.
constexpr int64_t kStripRows = 96;
// The part of a strided c that is gathered in working memory.
constexpr Extent kStagedEntries = {240, 960};
// A whole number of words and of vectors, and a cache line.
constexpr int64_t kStepGrain = 16;

int64_t round_up(int64_t count, int64_t grain) {
  return divide_up(count, grain) * grain;
}

/// The size of equal parts that are each at most about `most`.
int64_t even_part(int64_t count, int64_t most, int64_t grain) {
  return count <= most ? count : round_up(divide_up(count, divide_up(count, most)), grain);
}

/// Half of the second-level cache.
int64_t block_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const int64_t cache_bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
#else
  const int64_t cache_bytes = 0;
#endif
  return std::clamp<int64_t>(cache_bytes / 2, 256 << 10, 1 << 20);
}

struct Blocking {
  Blocking(const MatmulJob& job, const Method& method);

  bool packs_a;
  bool packs_b;
  bool has_strips;  ///< Whether a is packed as b is, in panels.
  int64_t strip_rows;
  int64_t terms;
  int64_t columns;
};

Blocking::Blocking(const MatmulJob& job, const Method& method) {
  const int64_t usual_steps = 512;
  const auto is_near = [&](int64_t term_step) {
    return std::abs(term_step) * std::min(job.k, usual_steps) * method.element_bytes <= kNearBytes;
  };
  const bool has_word_rows = method.works_in_place() && job.b.column_step == 1;
  const bool streams_b = has_word_rows && has_few_rows(job, method) && !is_near(job.b.row_step);
  packs_b = method.packs() && !streams_b && !(has_word_rows && is_near(job.b.row_step));
  packs_a = method.packs() && !(method.works_in_place() && is_near(job.a.column_step));
  has_strips = packs_a && job.a.row_step == 1 && job.a.column_step != 1 && job.m > 1;
  strip_rows = has_strips ? kStripRows : method.tile_rows;

  // With few columns, or with few rows and b's columns contiguous, long runs along K read fastest.
  const bool goes_by_panels = packs_b && job.b.column_step != 1 && has_few_rows(job, method);
  const int64_t width = goes_by_panels ? method.tile_columns : round_up(job.n, method.tile_columns);
  const int64_t block_words = block_bytes() / method.word_bytes;
  int64_t steps = has_strips ? usual_steps : std::max(usual_steps, block_words / 2 / width);
  terms = streams_b ? kStreamedRows * (job.m > 4 ? 4 : 1)
                    : even_part(job.k, steps * method.word_terms, kStepGrain * method.word_terms);
  const int64_t most_columns =
      streams_b ? block_words / 4 / job.m
                : block_words / std::max(divide_up(terms, method.word_terms), usual_steps / 4);
  columns = even_part(job.n, std::min(width, most_columns), method.tile_columns);
}

/// For a job whose c has adjacent columns.
class BlockedProduct {
 public:
  BlockedProduct(Queue& queue, const MatmulJob& job, const Method& method)
      : method_(method), blocking_(job, method), scratch_(queue) {
    const int64_t steps = divide_up(blocking_.terms, method.word_terms);
    // An odd number of cache lines spreads the rows over the cache's sets.
    row_words_ = (divide_up(steps, kStepGrain) | 1) * kStepGrain;
    panel_rows_ = std::lcm(method.tile_rows, method.lanes);
    panel_words_ = (steps + 1) * method.tile_columns;
    const int64_t b_words = divide_up(blocking_.columns, method.tile_columns) * panel_words_;
    if (blocking_.packs_b) packed_b_ = scratch_.take<std::byte>(b_words * method.word_bytes);
    const int64_t a_words = blocking_.strip_rows * row_words_;
    if (blocking_.packs_a) packed_a_ = scratch_.take<std::byte>(a_words * method.word_bytes);
  }

  void multiply(const MatmulJob& job, std::span<const Pass> passes) const {
    const int64_t product_bytes =
        (job.m + job.n) * job.k * method_.element_bytes + job.m * job.n * method_.sum_bytes;
    if (job.batches > 1 && !packed_a_ && !packed_b_ && 4 * product_bytes <= kNearBytes)
      return multiply_small_batches(job, kNearBytes / 2 / product_bytes);
    for (int64_t batch = 0; batch < job.batches; ++batch) {
      for (int64_t left = 0; left < job.n; left += blocking_.columns) {
        for (int64_t term = 0; term < job.k; term += blocking_.terms) {
          MatmulJob block = job;
          block.n = std::min(blocking_.columns, job.n - left);
          block.k = std::min(blocking_.terms, job.k - term);
          block.a = moved(job.a, method_.element_bytes, batch, 0, term);
          block.b = moved(job.b, method_.element_bytes, batch, term, left);
          block.c = moved(job.c, method_.sum_bytes, batch, 0, left);
          for (const Pass& pass : passes)
            multiply_block(block, pass, term > 0 || &pass != passes.data());
        }
      }
    }
  }

 private:
  // One call of a kernel does the same tile of `group` products.
  void multiply_small_batches(const MatmulJob& job, int64_t group) const {
    for (int64_t batch = 0; batch < job.batches; batch += group) {
      for (int64_t top = 0; top < job.m; top += method_.tile_rows) {
        for (int64_t left = 0; left < job.n; left += method_.tile_columns) {
          method_.multiply({.a = moved(job.a, method_.element_bytes, batch, top, 0),
                            .b = moved(job.b, method_.element_bytes, batch, 0, left),
                            .c = moved(job.c, method_.sum_bytes, batch, top, left),
                            .count = std::min(group, job.batches - batch),
                            .rows = std::min<int64_t>(method_.tile_rows, job.m - top),
                            .columns = std::min<int64_t>(method_.tile_columns, job.n - left),
                            .steps = job.k});
        }
      }
    }
  }

  void multiply_block(const MatmulJob& block, const Pass& pass, bool continues) const {
    Tiles tiles = {.b = words_of_b(block, pass.b),
                   .steps = divide_up(block.k, method_.word_terms),
                   .continues = continues,
                   .shift = pass.a == Limb::high || pass.b == Limb::high ? 16 : 0};
    for (int64_t top = 0; top < block.m; top += blocking_.strip_rows) {
      const int64_t rows = std::min(blocking_.strip_rows, block.m - top);
      const MatrixBatch panels = words_of_a(block, top, rows, pass.a);
      for (int row = 0; row < rows; row += method_.tile_rows) {
        tiles.a = moved(panels, method_.word_bytes, row / panel_rows_, row % panel_rows_, 0);
        tiles.a.batch_step = 0;
        tiles.c = moved(block.c, method_.sum_bytes, 0, top + row, 0);
        tiles.c.batch_step = method_.tile_columns;
        tiles.rows = std::min<int64_t>(method_.tile_rows, rows - row);
        multiply_row_of_tiles(tiles, block.n);
      }
    }
  }

  void multiply_row_of_tiles(Tiles tiles, int64_t columns) const {
    tiles.count = columns / method_.tile_columns;
    tiles.columns = method_.tile_columns;
    if (tiles.count > 0) method_.multiply(tiles);
    tiles.columns = columns % method_.tile_columns;
    if (tiles.columns == 0) return;
    tiles.b = moved(tiles.b, method_.word_bytes, tiles.count, 0, 0);
    tiles.c = moved(tiles.c, method_.sum_bytes, tiles.count, 0, 0);
    tiles.count = 1;
    method_.multiply(tiles);
  }

  MatrixBatch words_of_a(const MatmulJob& block, int64_t top, int64_t rows, Limb limb) const {
    const MatrixBatch a = moved(block.a, method_.element_bytes, 0, top, 0);
    if (!packed_a_) return {a.first, 0, a.row_step, a.column_step};
    const Lines lines = {a.first, a.row_step, a.column_step, rows, block.k, limb};
    if (blocking_.has_strips) {
      method_.pack_row_panels(lines, {packed_a_, panel_rows_, panel_rows_ * row_words_});
      return {packed_a_, panel_rows_ * row_words_, 1, panel_rows_};
    }
    method_.pack_rows(lines, packed_a_, row_words_);
    return {packed_a_, 0, row_words_, 1};
  }

  MatrixBatch words_of_b(const MatmulJob& block, Limb limb) const {
    const MatrixBatch& b = block.b;
    if (!packed_b_) return {b.first, method_.tile_columns, b.row_step, 1};
    method_.pack_column_panels({b.first, b.column_step, b.row_step, block.n, block.k, limb},
                               {packed_b_, method_.tile_columns, panel_words_});
    return {packed_b_, panel_words_, method_.tile_columns, 1};
  }

  const Method& method_;
  Blocking blocking_;
  Scratch scratch_;
  int panel_rows_;
  int64_t row_words_;
  int64_t panel_words_;
  std::byte* packed_a_ = nullptr;
  std::byte* packed_b_ = nullptr;
};

template <size_t Bytes>
void scatter(const MatmulJob& part, const MatrixBatch& c) {
  for (int64_t row = 0; row < part.m; ++row) {
    for (int64_t column = 0; column < part.n; ++column) {
      std::memcpy(moved(c, Bytes, 0, row, column).first, moved(part.c, Bytes, 0, row, column).first,
                  Bytes);
    }
  }
}

void multiply_into_strided(Queue& queue, const MatmulJob& job, const Method& method,
                           std::span<const Pass> passes) {
  MatmulJob part = job;
  part.batches = 1;
  part.m = std::min(job.m, kStagedEntries[0]);
  part.n = std::min(job.n, kStagedEntries[1]);
  Scratch scratch(queue);
  part.c = {scratch.take<std::byte>(part.m * part.n * method.sum_bytes), 0, part.n, 1};
  const BlockedProduct product(queue, part, method);
  for (int64_t batch = 0; batch < job.batches; ++batch) {
    for (int64_t top = 0; top < job.m; top += kStagedEntries[0]) {
      for (int64_t left = 0; left < job.n; left += kStagedEntries[1]) {
        part.m = std::min(job.m - top, kStagedEntries[0]);
        part.n = std::min(job.n - left, kStagedEntries[1]);
        part.a = moved(job.a, method.element_bytes, batch, top, 0);
        part.b = moved(job.b, method.element_bytes, batch, 0, left);
        product.multiply(part, passes);
        const MatrixBatch c = moved(job.c, method.sum_bytes, batch, top, left);
        (method.sum_bytes == 8 ? scatter<8> : scatter<4>)(part, c);
      }
    }
  }
}

}  // namespace

bool has_few_rows(const MatmulJob& job, const Method& method) {
  return job.m <= 2 * method.tile_rows;
}

void multiply_in_blocks(Queue& queue, const MatmulJob& job, const Method& method,
                        std::span<const Pass> passes) {
  if (job.c.column_step != 1) return multiply_into_strided(queue, job, method, passes);
  BlockedProduct(queue, job, method).multiply(job, passes);
}

}  // namespace twinbit::detail
