// A tile at a time, in the first-level cache. The sums run down the columns, so a lane is a column
// and no vector is scanned.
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

/// The covered area of the next pixel down in each lane. `cells` moves on to the one below.
template <int kSide>
HWY_INLINE Vec<uint32_t> next_areas(const uint32_t*& cells, int pitch, Vec<uint32_t>* sums) {
  Vec<uint32_t> areas = splat(0U);
  for (int row = 0; row < kSide; ++row, cells += pitch) {
    Vec<uint32_t> terms[4];
    if constexpr (kSide == 1) {
      terms[0] = load(cells);
    } else {
      hn::LoadInterleaved4(Tag<uint32_t>(), cells, terms[0], terms[1], terms[2], terms[3]);
    }
    for (int each = 0; each < kSide; ++each) {
      sums[each] = hn::Add(sums[each], terms[each]);
      areas = hn::Add(areas, covered(sums[each]));
    }
  }
  return areas;
}

template <int kSampleBits>
void fill_tile(const TileJob& job, const Tile& tile) {
  constexpr int kSide = 1 << kSampleBits;
  constexpr int kBits = kAreaBits + 2 * kSampleBits;
  HWY_ALIGN uint32_t cells[kMostTileSide * (kMostTileSide + 1)];
  const auto pitch = static_cast<int>(round_up(tile.width, kStep)) * kSide;
  Canvas canvas{tile.width * kSide, tile.height * kSide, pitch, cells};
  std::fill_n(cells, pitch * (canvas.rows + 1), 0);
  for (int entry = 0; entry < tile.entries; ++entry)
    canvas.add_curve(job.curves[job.entries[tile.first_entry + entry]], tile);

  HWY_ALIGN uint8_t levels[kMostTileSide][kMostTileSide];
  for (int x = 0; x < tile.width; x += kStep) {
    Vec<uint32_t> sums[kSide];
    std::fill_n(sums, kSide, splat(0U));
    const uint32_t* next = cells + x * kSide;
    for (int y = 0; y < tile.height; ++y) {
      const Vec<uint32_t> areas = next_areas<kSide>(next, pitch, sums);
      const auto scaled = hn::Sub(hn::ShiftLeft<8>(areas), areas);
      const auto level = hn::ShiftRight<kBits>(hn::Add(scaled, splat(1U << (kBits - 1))));
      hn::StoreU(hn::U8FromU32(level), hn::Rebind<uint8_t, Tag<uint32_t>>(), levels[y] + x);
    }
  }
  for (int y = max(tile.y, job.first_row); y < min(tile.y + tile.height, job.end_row); ++y)
    std::memcpy(job.coverage + int64_t{y - job.first_row} * job.width + tile.x, levels[y - tile.y],
                tile.width);
}

}  // namespace

void fill_tiles(const TileJob& job, const Range& range) {
  for (const Tile& tile : std::span(job.tiles + range.begin, job.tiles + range.end)) {
    if (tile.y + tile.height <= job.first_row) continue;
    (tile.sample_bits == 0 ? fill_tile<0> : fill_tile<kOverlapSampleBits>)(job, tile);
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
