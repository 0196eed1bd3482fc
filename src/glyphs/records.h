#pragma once

#include <cstdint>

namespace twinbit::detail::glyphs {

#include "glyphs/records-inl.h"

inline constexpr int kOverlapSampleBits = 2;
inline constexpr int kGlyphThreads = 128;

/// Some tiles of a sheet, on the queue's device.
struct TileJob {
  const Tile* tiles;
  const int32_t* entries;
  const Curve* curves;
  uint8_t* coverage;  ///< Packed. It holds the rows [first_row, end_row), and no other is written.
  int32_t width;
  int32_t first_row;
  int32_t end_row;
  int32_t tile_count;
  int64_t most_trips;  ///< Of loops over curves, by any threads that run in step.
};

}  // namespace twinbit::detail::glyphs
