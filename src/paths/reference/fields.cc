// The definition of distances, flows and paths.
#include <queue>

#include "core/fail.h"
#include "paths/field_plan.h"

namespace twinbit::detail {

void plain_distances(const CostGrid& grid, std::span<const GridPoint> goals, int64_t* distances,
                     GridPoint last) {
  using Entry = std::pair<int64_t, int32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest_first;
  const auto offer = [&](GridPoint cell, int64_t distance) {
    if (distance >= distances[grid.index_of(cell)]) return;
    distances[grid.index_of(cell)] = distance;
    nearest_first.emplace(distance, grid.index_of(cell));
  };
  std::fill_n(distances, grid.cells(), kNoPath);
  for (const GridPoint goal : goals) offer(goal, 0);
  while (!nearest_first.empty()) {
    const auto [distance, index] = nearest_first.top();
    nearest_first.pop();
    if (distance > distances[index]) continue;
    const GridPoint cell = grid.cell_at(index);
    if (cell == last) return;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int64_t step = grid.step_length(cell, direction);
      if (step != 0) offer(moved(cell, direction), distance + step);
    }
  }
}

uint8_t flow_at(const CostGrid& grid, const int64_t* distances, GridPoint cell) {
  const int64_t distance = distances[grid.index_of(cell)];
  if (distance == 0) return kFlowAtGoal;
  if (distance < 0 || distance == kNoPath) return kFlowNoPath;
  for (int direction = 0; direction < kDirections; ++direction) {
    const int64_t step = grid.step_length(cell, direction);
    if (step != 0 && distances[grid.index_of(moved(cell, direction))] == distance - step)
      return static_cast<uint8_t>(direction);
  }
  return kFlowNoPath;
}

GridPath path_down(const CostGrid& grid, const int64_t* distances, GridPoint start) {
  GridPath path{.distance = distances[grid.index_of(start)]};
  if (path.distance == kNoPath) return path;
  for (GridPoint cell = start;;) {
    path.cells.push_back(cell);
    const uint8_t flow = flow_at(grid, distances, cell);
    if (flow == kFlowAtGoal) return path;
    if (flow == kFlowNoPath)
      refuse("follow_field: no step leads on from {},{}; the field is not this map's", cell.x,
             cell.y);
    cell = moved(cell, flow);
  }
}

void field_reference(const FieldJob& job) {
  CostGrid grid = job.plan.map.grid;
  grid.costs = job.costs;
  if (job.flow == nullptr) return plain_distances(grid, job.plan.goals, job.distances);
  for (int32_t index = 0; index < grid.cells(); ++index)
    job.flow[index] = flow_at(grid, job.distances, grid.cell_at(index));
}

}  // namespace twinbit::detail
