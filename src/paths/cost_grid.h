// The rules of movement. With reference/fields.cc, this is the specification.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "paths/steps.h"
#include "twinbit/paths.h"

namespace twinbit::detail {

inline GridPoint moved(GridPoint cell, int direction, int steps = 1) {
  return {cell.x + kGridSteps[direction].x * steps, cell.y + kGridSteps[direction].y * steps};
}

inline uint32_t step_factor(int direction) {
  return direction < kDiagonals ? kDiagonal : kStraight;
}

/// The distance with nothing in the way, for cells whose costs sum to 1.
inline int64_t octile_distance(GridPoint a, GridPoint b) {
  const int64_t across = std::abs(a.x - b.x);
  const int64_t down = std::abs(a.y - b.y);
  return std::max(across, down) * kStraight + std::min(across, down) * (kDiagonal - kStraight);
}

/// Packed costs in host memory.
struct CostGrid {
  explicit CostGrid(const AnyView& view)
      : costs(static_cast<const uint16_t*>(view.address())),
        width(static_cast<int32_t>(view.shape()[1])),
        height(static_cast<int32_t>(view.shape()[0])) {}

  int32_t cells() const { return width * height; }
  int32_t index_of(GridPoint cell) const { return cell.y * width + cell.x; }
  GridPoint cell_at(int32_t index) const { return {index % width, index / width}; }
  bool holds(GridPoint cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  bool is_open(GridPoint cell) const { return holds(cell) && costs[index_of(cell)] != 0; }

  /// 0 if the step is not allowed.
  int64_t step_length(GridPoint from, int direction) const {
    const GridPoint to = moved(from, direction);
    if (!is_open(from) || !is_open(to) || !is_open({from.x, to.y}) || !is_open({to.x, from.y}))
      return 0;
    return int64_t{step_factor(direction)} * (costs[index_of(from)] + costs[index_of(to)]);
  }

  const uint16_t* costs;
  int32_t width;
  int32_t height;
};

/// Dijkstra's method. It may stop when the distance of `last`, and so every lesser one, is final.
void plain_distances(const CostGrid& grid, std::span<const GridPoint> goals, int64_t* distances,
                     GridPoint last = {-1, -1});
/// A cell's value in the flow field.
uint8_t flow_at(const CostGrid& grid, const int64_t* distances, GridPoint cell);
/// No distance is less than the true one, and those of all shortest paths from `start` are true.
GridPath path_down(const CostGrid& grid, const int64_t* distances, GridPoint start);

}  // namespace twinbit::detail
