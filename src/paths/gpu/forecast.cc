// A GPU's time goes by how many tiles the longest path enters, one after another. To count them, a
// flood spreads over the same tiles, with a bit for each cell and no distances.
#include "paths/gpu/forecast.h"

#include "core/portable.h"
#include "paths/gpu/fields.h"

namespace twinbit::detail {
namespace {

// As measured on an H100. The second is for each time that the flood must turn within a tile.
constexpr double kWaveNanoseconds = 50e3;
constexpr double kTurnNanoseconds = 20e3;

static_assert(kFieldTile == 32, "a row of a tile is a word");
using Rows = std::array<uint32_t, kFieldTile>;

/// Each run of open cells that holds a wet one.
uint32_t along_runs(uint32_t wet, uint32_t open) {
  uint32_t onward = open;
  uint32_t backward = open;
  for (int step = 1; step < kFieldTile; step *= 2) {
    wet |= (onward & wet << step) | (backward & wet >> step);
    onward &= onward << step;
    backward &= backward >> step;
  }
  return wet;
}

/// Returns how many passes down and up it took.
int fill(Rows& wet, const Rows& open) {
  for (int passes = 0;; ++passes) {
    const Rows before = wet;
    uint32_t previous = 0;
    for (int turn = 0; turn < 2 * kFieldTile; ++turn) {
      const int row = turn < kFieldTile ? turn : 2 * kFieldTile - 1 - turn;
      const uint32_t seeds = (wet[row] | previous) & open[row];
      if (seeds != wet[row] || (passes == 0 && turn == row))
        wet[row] = along_runs(seeds, open[row]);
      previous = wet[row];
    }
    if (wet == before) return passes;
  }
}

class Flood {
 public:
  // A border of closed tiles saves the checks.
  explicit Flood(const CostGrid& grid)
      : across_(divide_up(grid.width, kFieldTile) + 2),
        open_(across_ * (divide_up(grid.height, kFieldTile) + 2)),
        wet_(open_.size()) {
    for (int32_t y = 0; y < grid.height; ++y) {
      for (int32_t left = 0; left < grid.width; left += kFieldTile) {
        const uint16_t* const costs = grid.costs + grid.index_of({left, y});
        uint32_t bits = 0;
        for (int x = std::min(kFieldTile, grid.width - left) - 1; x >= 0; --x)
          bits = 2 * bits + static_cast<uint32_t>(costs[x] != 0);
        open_[tile_of({left, y})][y % kFieldTile] = bits;
      }
    }
  }

  double nanoseconds_from(std::span<const GridPoint> goals) {
    for (const GridPoint goal : goals)
      pour(tile_of(goal), goal.y % kFieldTile, 1U << goal.x % kFieldTile);
    double nanoseconds = 0;
    for (std::vector<int64_t> wave; !next_.empty(); wave.clear()) {
      wave.swap(next_);
      int most_passes = 1;
      for (const int64_t tile : wave)
        most_passes = std::max(most_passes, fill(wet_[tile], open_[tile]));
      for (const int64_t tile : wave) spill(tile);
      nanoseconds += kWaveNanoseconds + kTurnNanoseconds * (most_passes - 1);
    }
    return nanoseconds;
  }

 private:
  int64_t tile_of(GridPoint cell) const {
    return (cell.y / kFieldTile + 1) * across_ + cell.x / kFieldTile + 1;
  }

  void pour(int64_t tile, int row, uint32_t cells) {
    cells &= open_[tile][row] & ~wet_[tile][row];
    if (cells == 0) return;
    wet_[tile][row] |= cells;
    if (next_.empty() || next_.back() != tile) next_.push_back(tile);
  }

  void spill(int64_t tile) {
    constexpr int kLast = kFieldTile - 1;
    const Rows& wet = wet_[tile];
    pour(tile - across_, kLast, wet[0]);
    pour(tile + across_, 0, wet[kLast]);
    for (int row = 0; row < kFieldTile; ++row) pour(tile - 1, row, wet[row] << kLast);
    for (int row = 0; row < kFieldTile; ++row) pour(tile + 1, row, wet[row] >> kLast);
  }

  int64_t across_;
  std::vector<Rows> open_;
  std::vector<Rows> wet_;
  std::vector<int64_t> next_;
};

}  // namespace

double foretell_gpu_field(const CostGrid& grid, std::span<const GridPoint> goals) {
  return Flood(grid).nanoseconds_from(goals);
}

}  // namespace twinbit::detail
