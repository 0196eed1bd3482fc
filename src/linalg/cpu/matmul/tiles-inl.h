// The kernel: a tile of sums stays in registers while a's words are spread against vectors of b's.
// A lane is one entry of c, and takes its terms in order, starting from what c holds. So floats get
// the definition's bits, however the work is cut.
#if defined(TWINBIT_MATMUL_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_TILES_INL_H
#undef TWINBIT_MATMUL_TILES_INL_H
#else
#define TWINBIT_MATMUL_TILES_INL_H
#endif

#include <bit>

#include "linalg/cpu/matmul/edges-inl.h"
#include "linalg/cpu/matmul/method.h"
#include "linalg/element_math.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// A tile that is one vector wide may have fewer columns than lanes.
template <class Step, int Rows, int Vectors>
class Tile {
 public:
  using Word = typename Step::Word;
  using Sum = typename Step::Sum;

  /// Does the part of each of `tiles` whose corner is at `top` and `left`.
  static HWY_NOINLINE void multiply(const Tiles& tiles, int64_t top, int64_t left) {
    const int64_t columns = std::min<int64_t>(tiles.columns - left, kWidth);
    for (int64_t index = 0; index < tiles.count; ++index) {
      Walk walk = {tiles.a.at<const Word>(index, top, 0),
                   tiles.b.at<const Word>(index, 0, left),
                   tiles.a.row_step,
                   tiles.a.column_step,
                   tiles.b.row_step,
                   tiles.b_ahead_bytes,
                   columns};
      Sum* c = tiles.c.at<Sum>(index, top, left);
      Sums sums;
      start(sums, tiles, c, columns);
      int64_t step = 0;
      if constexpr (kIsTall) {
        for (int64_t turn = 0; step + kLineWords <= tiles.steps; ++turn, step += kLineWords) {
          prefetch_upcoming(tiles.upcoming, index, turn);
          if (Vectors == Step::kVectors && turn < Rows) prefetch_next_sums(tiles, c, index, turn);
          for (int word = 0; word < kLineWords; ++word) add_step(sums, walk, step + word);
        }
      }
      for (; step < tiles.steps; ++step) add_step(sums, walk, step);
      finish(sums, tiles, walk, c);
    }
  }

 private:
  static constexpr int kWidth = kLanes<Sum>;
  static constexpr int kLineWords = kCacheLineBytes / sizeof(Word);
  static constexpr int kRowBytes = Vectors * kWidth * sizeof(Word);
  static constexpr bool kIsFloat = std::is_floating_point_v<Sum>;
  static constexpr bool kIsTall = Step::kIsTuned && Rows == Step::kRows;

  using Sums = Vec<Sum>[Rows][Vectors];

  struct Walk {
    const Word* a;
    const Word* b;
    int64_t a_row_step;
    int64_t a_step;
    int64_t b_step;
    int64_t b_ahead_bytes;
    int64_t columns;
  };

  template <class T>
  static HWY_INLINE Vec<Sum> load_part(const T* row, int vector, int64_t columns) {
    if constexpr (Vectors == 1) return load_first<Sum>(row, columns);
    return load_as<Sum>(row + vector * kWidth);
  }

  static HWY_INLINE void start(Sums& sums, const Tiles& tiles, const Sum* c, int64_t columns) {
    const bool loads = kIsFloat && tiles.continues;
#pragma GCC unroll 32
    for (int at = 0; at < Rows * Vectors; ++at) sums[at / Vectors][at % Vectors] = splat<Sum>(0);
    if (!loads) return;
#pragma GCC unroll 32
    for (int at = 0; at < Rows * Vectors; ++at) {
      const int row = at / Vectors;
      sums[row][at % Vectors] = load_part(c + row * tiles.c.row_step, at % Vectors, columns);
    }
  }

  static HWY_INLINE void add_step(Sums& sums, const Walk& walk, int64_t step) {
    const Word* a = walk.a + step * walk.a_step;
    const Word* b = walk.b + step * walk.b_step;
    Vec<Sum> right[Vectors];
#pragma GCC unroll 16
    for (int vector = 0; vector < Vectors; ++vector) {
      right[vector] = load_part(b, vector, walk.columns);
      if (vector * kCacheLineBytes < kRowBytes)
        prefetch(b, walk.b_ahead_bytes + vector * kCacheLineBytes);
    }
#pragma GCC unroll 8
    for (int row = 0; row < Rows; ++row) {
      const Vec<Sum> left = Step::spread(a[row * walk.a_row_step]);
#pragma GCC unroll 16
      for (int vector = 0; vector < Vectors; ++vector)
        sums[row][vector] = Step::add(left, right[vector], sums[row][vector]);
    }
  }

  static HWY_INLINE void prefetch_upcoming(const Upcoming& upcoming, int64_t index, int64_t turn) {
    if (index >= upcoming.tiles) return;
    const int64_t offset = index * upcoming.tile_step + turn * upcoming.turn_step;
    for (int64_t line = 0; line < upcoming.lines; ++line)
      prefetch_far(reinterpret_cast<void*>(upcoming.first), offset + line * upcoming.line_step);
  }

  // After the last tile of a row comes the first of the next.
  static HWY_INLINE void prefetch_next_sums(const Tiles& tiles, const Sum* c, int64_t index,
                                            int64_t row) {
    const int64_t next = index + 1 < tiles.count
                             ? tiles.c.batch_step
                             : Rows * tiles.c.row_step - index * tiles.c.batch_step;
    const int64_t offset = (next + row * tiles.c.row_step) * int64_t{sizeof(Sum)};
#pragma GCC unroll 4
    for (int at = 0; at <= kRowBytes; at += kCacheLineBytes)
      prefetch_far(c, offset + std::min(at, kRowBytes - 1));
  }

  static HWY_INLINE void finish(const Sums& sums, const Tiles& tiles, const Walk& walk, Sum* c) {
    const int64_t row_step = tiles.c.row_step;
    const bool continues = tiles.continues;
    const int shift = tiles.shift;
    const int64_t steps = tiles.steps;
#pragma GCC unroll 32
    for (int at = 0; at < Rows * Vectors; ++at) {
      const int vector = at % Vectors;
      Sum* row = c + at / Vectors * row_step;
      Vec<Sum> sum = sums[at / Vectors][vector];
      if constexpr (kIsFloat) {
        sum = hn::IfThenElse(hn::Eq(sum, sum), sum, splat(kOneNan<Sum>));
      } else {
        if constexpr (Step::kHasExcess) sum -= load(walk.b + steps * walk.b_step + vector * kWidth);
        sum = hn::ShiftLeftSame(sum, shift);
        if (continues) sum += load_part(row, vector, walk.columns);
      }
      if constexpr (Vectors == 1) {
        store_first(sum, row, walk.columns);
      } else {
        store(sum, row + vector * kWidth);
      }
    }
  }
};

/// Covers the rows from `top` on with the tallest kernels that fit: the full height, then 4, 2, 1.
template <class Step, int Rows = Step::kRows>
HWY_INLINE void multiply_rows(const Tiles& tiles, int64_t top) {
  constexpr int kWidth = kLanes<typename Step::Sum>;
  if (tiles.rows - top >= Rows) {
    if (tiles.columns == Step::kVectors * kWidth) {
      Tile<Step, Rows, Step::kVectors>::multiply(tiles, top, 0);
    } else {
      int64_t left = tiles.columns >= 2 * kWidth ? 2 * kWidth : 0;
      if (left > 0) Tile<Step, Rows, 2>::multiply(tiles, top, 0);
      for (; left < tiles.columns; left += kWidth) Tile<Step, Rows, 1>::multiply(tiles, top, left);
    }
    top += Rows;
  }
  if constexpr (Rows > 1) multiply_rows<Step, std::bit_floor(Rows - 1U)>(tiles, top);
}

template <class Step>
void multiply_tiles(const Tiles& tiles) {
  // One row has too few sums to hide a multiply-add's latency, so tiles that touch are joined.
  constexpr int kJoined = divide_up(8, Step::kVectors);
  constexpr int kColumns = Step::kVectors * kLanes<typename Step::Sum>;
  const bool touch = tiles.columns == kColumns && tiles.a.batch_step == 0 &&
                     tiles.b.batch_step == kColumns && tiles.c.batch_step == kColumns;
  if (tiles.rows > 1 || tiles.count < kJoined || !touch) return multiply_rows<Step>(tiles, 0);
  Tiles joined = tiles;
  joined.count /= kJoined;
  joined.b.batch_step = joined.c.batch_step = kJoined * kColumns;
  Tile<Step, 1, kJoined * Step::kVectors>::multiply(joined, 0, 0);
  Tiles rest = tiles;
  rest.count %= kJoined;
  Tile<Step, 1, Step::kVectors>::multiply(rest, 0, joined.count * kJoined * kColumns);
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
