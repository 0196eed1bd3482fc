// A block of b is packed to stay in the second-level cache, and all the rows of a pass over it, a
// tile's height at a time. Blocks follow one another along K, and c carries the sums between them.
#include "linalg/cpu/matmul/blocks.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/scratch.h"
#include "linalg/cpu/matmul/blocking.h"

namespace twinbit::detail {
namespace {

// The part of a strided c that is gathered in working memory.
constexpr Extent kStagedEntries = {240, 960};
// b is prefetched this far along its panel or row. Rows shorter than a page end too soon for that,
// so there the next block's rows are prefetched.
constexpr int64_t kAheadBytes = 512;
constexpr int64_t kPageBytes = 4096;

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
                            .steps = job.k,
                            .b_ahead_bytes = kAheadBytes});
        }
      }
    }
  }

  void multiply_block(const MatmulJob& block, const Pass& pass, bool continues) const {
    const MatrixBatch b = words_of_b(block, pass.b);
    const int64_t steps = divide_up(block.k, method_.word_terms);
    const bool has_short_rows = blocking_.streams_b && block.n * method_.element_bytes < kPageBytes;
    const int64_t b_ahead_bytes =
        has_short_rows ? block.k * block.b.row_step * method_.element_bytes : kAheadBytes;
    for (int64_t top = 0; top < block.m; top += blocking_.strip_rows) {
      const int64_t rows = std::min(blocking_.strip_rows, block.m - top);
      const MatrixBatch panels = words_of_a(block, top, rows, pass.a);
      for (int row = 0; row < rows; row += method_.tile_rows) {
        void* a = moved(panels, method_.word_bytes, row / panel_rows_, row % panel_rows_, 0).first;
        void* c = moved(block.c, method_.sum_bytes, 0, top + row, 0).first;
        Tiles tiles = {.a = {a, 0, panels.row_step, panels.column_step},
                       .b = b,
                       .c = {c, method_.tile_columns, block.c.row_step, 1},
                       .count = block.n / method_.tile_columns,
                       .rows = std::min<int64_t>(method_.tile_rows, rows - row),
                       .columns = method_.tile_columns,
                       .steps = steps,
                       .continues = continues,
                       .shift = pass.a == Limb::high || pass.b == Limb::high ? 16 : 0,
                       .b_ahead_bytes = b_ahead_bytes,
                       .upcoming = blocking_.has_strips ? share_of_next_strip(block, top, row)
                                                        : next_rows(block, top)};
        multiply_with_edge(tiles, block.n % method_.tile_columns);
      }
    }
  }

  void multiply_with_edge(Tiles& tiles, int64_t edge_columns) const {
    if (tiles.count > 0) {
      method_.multiply(tiles);
      tiles.upcoming.tiles = 0;
    }
    if (edge_columns == 0) return;
    tiles.b.first = moved(tiles.b, method_.word_bytes, tiles.count, 0, 0).first;
    tiles.c.first = moved(tiles.c, method_.sum_bytes, tiles.count, 0, 0).first;
    tiles.count = 1;
    tiles.columns = edge_columns;
    method_.multiply(tiles);
  }

  uintptr_t address_of_row(const MatmulJob& block, int64_t row) const {
    return reinterpret_cast<uintptr_t>(block.a.first) +
           row * block.a.row_step * method_.element_bytes;
  }

  // A row with each tile, or all at once where the tiles are too few.
  Upcoming next_rows(const MatmulJob& block, int64_t top) const {
    const int rows = method_.tile_rows;
    if (top + rows >= block.m || block.a.column_step != 1) return {};
    const uintptr_t first = address_of_row(block, top + rows);
    const int64_t row_bytes = block.a.row_step * method_.element_bytes;
    const int64_t lines = method_.element_bytes * method_.word_terms / method_.word_bytes;
    const int64_t turn_bytes =
        kCacheLineBytes * method_.element_bytes * method_.word_terms / method_.word_bytes;
    if (block.n < rows * method_.tile_columns) return {first, 1, 0, turn_bytes, rows, row_bytes};
    return {first, rows, row_bytes, turn_bytes, std::max<int64_t>(lines, 1), kCacheLineBytes};
  }

  // Each row of tiles takes an equal share of the terms, one with each turn.
  Upcoming share_of_next_strip(const MatmulJob& block, int64_t top, int64_t row) const {
    const int64_t term_bytes = block.a.column_step * method_.element_bytes;
    const int64_t turns = block.k / method_.word_terms * method_.word_bytes / kCacheLineBytes;
    if (top + kStripRows >= block.m || turns == 0) return {};
    return {address_of_row(block, top + kStripRows) + block.k * row / kStripRows * term_bytes,
            divide_up(block.k * method_.tile_rows, kStripRows * turns),
            turns * term_bytes,
            term_bytes,
            kStripRows * method_.element_bytes / kCacheLineBytes + 1,
            kCacheLineBytes};
  }

  MatrixBatch words_of_a(const MatmulJob& block, int64_t top, int64_t rows, Limb limb) const {
    const MatrixBatch a = moved(block.a, method_.element_bytes, 0, top, 0);
    if (!packed_a_) return {a.first, 0, a.row_step, a.column_step};
    const OperandLines lines = {a.first, a.row_step, a.column_step, rows, block.k, limb};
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

void multiply_in_blocks(Queue& queue, const MatmulJob& job, const Method& method,
                        std::span<const Pass> passes) {
  if (job.c.column_step != 1) return multiply_into_strided(queue, job, method, passes);
  BlockedProduct(queue, job, method).multiply(job, passes);
}

}  // namespace twinbit::detail
