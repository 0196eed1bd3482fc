// A tile at a time, in the first-level cache. The sums run down the columns, so a lane is a column
// and no vector is scanned. Most rows of a large glyph hold no edge, and repeat the row above.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "glyphs/cpu.cc"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "backends/cpu/dispatch.h"
#include "backends/cpu/simd-inl.h"
#include "core/backend.h"
#include "glyphs/paths.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

using namespace glyphs;
using std::abs;
using std::max;
using std::min;

constexpr int kStep = kLanes<uint32_t>;
constexpr int kFewRows = 32;  // A glyph of these has edges in nearly all.

/// Whether start + a t + b t^2 + c t^3, as rounded, stays below `limit`. It keeps within its
/// control points, and its rounding within 2 of that.
HWY_INLINE bool stays_below(int limit, int start, int a, int b, int c) {
  return 3 * start + max({0, a, 2 * a + b, 3 * (a + b + c)}) < 3 * (limit - 3);
}

/// The pieces of a curve above a tile add up to the strips between its two ends.
HWY_INLINE void add_strips(int from_x, int to_x, std::span<uint32_t> above) {
  const auto width_up_to = [](int x, Vec<int32_t> lefts) HWY_ATTR {
    return hn::Min(hn::Max(hn::Sub(splat(x), lefts), splat(0)), splat(kUnit));
  };
  const auto lanes = hn::Iota(Tag<int32_t>(), 0);
  for (int column = 0; column < std::ssize(above); column += kStep) {
    const auto lefts = hn::ShiftLeft<kUnitBits>(hn::Add(lanes, splat(column)));
    const auto widths = hn::Sub(width_up_to(to_x, lefts), width_up_to(from_x, lefts));
    const auto areas = bits_as<uint32_t>(hn::ShiftLeft<kUnitBits + 1>(widths));
    store(hn::Add(load(&above[column]), areas), &above[column]);
  }
}

/// Most of the curves that a large glyph's tile lists lie outside it. If this one does, this adds
/// its share, and returns true.
HWY_NOINLINE bool add_if_outside(const Curve& curve, const Tile& tile, std::span<uint32_t> above) {
  const auto& [left, top, ax, ay, bx, by, cx, cy, halvings] = curve;
  const int bits = kUnitBits + tile.sample_bits;
  const int x = left - (tile.x << bits);
  const int y = top - (tile.y << bits);
  if (stays_below(0, y, ay, by, cy)) {
    add_strips(x, x + ax + bx + cx, above);
    return true;
  }
  return stays_below(0, x, ax, bx, cx) || stays_below(-(tile.width << bits), -x, -ax, -bx, -cx) ||
         stays_below(-(tile.height << bits), -y, -ay, -by, -cy);
}

HWY_INLINE bool starts_in(const Curve& curve, const Tile& tile) {
  const int bits = kUnitBits + tile.sample_bits;
  return static_cast<unsigned>((curve.x >> bits) - tile.x) <= static_cast<unsigned>(tile.width) &&
         static_cast<unsigned>((curve.y >> bits) - tile.y) <= static_cast<unsigned>(tile.height);
}

struct Canvas {
  HWY_INLINE void add_to_cell(int column, int row, int area) const {
    cells[row * pitch + column] += static_cast<uint32_t>(area);
  }

#undef GLYPH_FUNCTION
#define GLYPH_FUNCTION HWY_INLINE
#include "glyphs/edges-inl.h"

  int columns;
  int rows;
  int pitch;
  uint32_t* HWY_RESTRICT cells;
};

HWY_INLINE Vec<uint32_t> covered(Vec<uint32_t> sums) {
  return hn::Min(bits_as<uint32_t>(hn::Abs(bits_as<int32_t>(sums))), splat(1U << kAreaBits));
}

/// Adds a row's next `kSide` cells for each lane to the sums, and clears them.
template <int kSide>
HWY_INLINE void take_cells(uint32_t* cells, Vec<uint32_t>* sums) {
  Vec<uint32_t> terms[4];
  if constexpr (kSide == 1) {
    terms[0] = load(cells);
  } else {
    hn::LoadInterleaved4(Tag<uint32_t>(), cells, terms[0], terms[1], terms[2], terms[3]);
  }
  for (int each = 0; each < kSide; ++each) {
    sums[each] = hn::Add(sums[each], terms[each]);
    store(splat(0U), cells + each * kStep);
  }
}

/// The level of the next pixel down in each lane.
template <int kSampleBits>
HWY_INLINE Vec<uint32_t> next_levels(uint32_t* cells, int pitch, Vec<uint32_t>* sums) {
  constexpr int kSide = 1 << kSampleBits;
  constexpr int kBits = kAreaBits + 2 * kSampleBits;
  Vec<uint32_t> areas = splat(0U);
  for (int row = 0; row < kSide; ++row, cells += pitch) {
    take_cells<kSide>(cells, sums);
    for (int each = 0; each < kSide; ++each) areas = hn::Add(areas, covered(sums[each]));
  }
  const auto scaled = hn::Sub(hn::ShiftLeft<8>(areas), areas);
  return hn::ShiftRight<kBits>(hn::Add(scaled, splat(1U << (kBits - 1))));
}

HWY_INLINE bool is_blank(const uint32_t* cells, int count) {
  Vec<uint32_t> any = splat(0U);
  for (int index = 0; index < count; index += kStep) any = hn::Or(any, load(cells + index));
  return hn::AllTrue(Tag<uint32_t>(), hn::Eq(any, splat(0U)));
}

/// Cells that each tile finds clear, and leaves so.
class Cells {
 public:
  uint32_t* take(int count) {
    if (count > cleared_) std::fill(cells_ + cleared_, cells_ + count, 0);
    cleared_ = max(cleared_, count);
    return cells_;
  }

 private:
  HWY_ALIGN uint32_t cells_[kMostTileSide * (kMostTileSide + 2)];
  int cleared_ = 0;
};

template <int kSampleBits>
void fill_tile(const TileJob& job, const Tile& tile, Cells& clear_cells) {
  constexpr int kSide = 1 << kSampleBits;
  const auto pitch = static_cast<int>(round_up(tile.width, kStep)) * kSide;
  const int rows = tile.height * kSide;
  uint32_t* const above = clear_cells.take(pitch * (rows + 2));
  uint32_t* const cells = above + pitch;
  Canvas canvas{tile.width * kSide, rows, pitch, cells};
  for (int entry = 0; entry < tile.entries; ++entry) {
    const Curve& curve = job.curves[job.entries[tile.first_entry + entry]];
    if (starts_in(curve, tile) || !add_if_outside(curve, tile, {above, cells}))
      canvas.add_curve(curve, tile);
  }

  // The rows that may differ from the one above, and for each row the last of those.
  int fresh_rows[kMostTileSide];
  int last_fresh[kMostTileSide];
  int fresh_count = 0;
  for (int y = 0, blanks = 0; y < tile.height; ++y) {
    if (tile.height > kFewRows)
      blanks = is_blank(cells + y * kSide * pitch, kSide * pitch) ? blanks + 1 : 0;
    fresh_rows[fresh_count] = y;
    fresh_count += blanks < 2 ? 1 : 0;
    last_fresh[y] = fresh_count - 1;
  }

  HWY_ALIGN uint8_t levels[kMostTileSide][kMostTileSide];
  for (int x = 0; x < tile.width; x += kStep) {
    Vec<uint32_t> sums[kSide];
    std::fill_n(sums, kSide, splat(0U));
    take_cells<kSide>(above + x * kSide, sums);
    for (int fresh = 0; fresh < fresh_count; ++fresh) {
      const auto level =
          next_levels<kSampleBits>(cells + (fresh_rows[fresh] * pitch + x) * kSide, pitch, sums);
      hn::StoreU(hn::U8FromU32(level), hn::Rebind<uint8_t, Tag<uint32_t>>(), levels[fresh] + x);
    }
    take_cells<kSide>(cells + rows * pitch + x * kSide, sums);
  }
  for (int y = max(tile.y, job.first_row); y < min(tile.y + tile.height, job.end_row); ++y)
    std::memcpy(job.coverage + int64_t{y - job.first_row} * job.width + tile.x,
                levels[last_fresh[y - tile.y]], tile.width);
}

}  // namespace

void fill_tiles(const TileJob& job, const Range& range) {
  Cells cells;
  for (const Tile& tile : std::span(job.tiles + range.begin, job.tiles + range.end)) {
    if (tile.y + tile.height <= job.first_row) continue;
    (tile.sample_bits == 0 ? fill_tile<0> : fill_tile<kOverlapSampleBits>)(job, tile, cells);
  }
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(fill_tiles);

void rasterize_cpu(Queue& queue, const glyphs::TileJob& job) {
  constexpr int64_t kTilesPerPiece = 16;
  const auto fill = TWINBIT_FOR_TARGET(fill_tiles, queue);
  queue.for_each(divide_up(job.tile_count, kTilesPerPiece), [&](int64_t piece) {
    const int64_t first = piece * kTilesPerPiece;
    fill(job, {first, std::min<int64_t>(first + kTilesPerPiece, job.tile_count)});
  });
}

}  // namespace twinbit::detail
#endif
