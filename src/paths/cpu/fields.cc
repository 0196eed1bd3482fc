// Distances by Dial's method. A bucket is no wider than the shortest step, so its cells cannot
// improve one another, and any order within it gives the true distances.
#include "core/backend.h"
#include "paths/cpu/bucket_queue.h"
#include "paths/field_plan.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kCellsPerPiece = 1 << 15;

void find_distances(const FieldJob& job) {
  const MapData& map = job.plan.map;
  const uint8_t* const moves = map.moves().data();
  const std::array steps = index_steps(map.grid);
  const int shift = static_cast<int>(std::bit_width(2 * kStraight * map.least_cost)) - 1;
  BucketQueue<int32_t> queue((int64_t{2} * kDiagonal * map.most_cost >> shift) + 1);
  int64_t* const distances = job.distances;
  const uint16_t* const costs = job.costs;

  std::fill_n(distances, map.grid.cells(), kNoPath);
  for (const GridPoint goal : job.plan.goals) {
    distances[map.grid.index_of(goal)] = 0;
    queue.push(0, map.grid.index_of(goal));
  }
  for (int64_t bucket = 0; const std::vector<int32_t>* cells = queue.next(bucket);
       queue.clear(bucket)) {
    for (const int32_t index : *cells) {
      const int64_t distance = distances[index];
      if (distance >> shift != bucket) continue;
      const unsigned allowed = moves[index];
      const int64_t cost = costs[index];
#pragma GCC unroll 8
      for (int direction = 0; direction < kDirections; ++direction) {
        if ((allowed >> direction & 1) == 0) continue;
        const int32_t next = index + steps[direction];
        const int64_t offered = distance + (cost + costs[next]) * step_factor(direction);
        if (offered >= distances[next]) continue;
        if (offered >> shift != distances[next] >> shift) queue.push(offered >> shift, next);
        distances[next] = offered;
      }
    }
  }
}

void find_flow(Queue& queue, const FieldJob& job) {
  const MapData& map = job.plan.map;
  const uint8_t* const moves = map.moves().data();
  const std::array steps = index_steps(map.grid);
  const auto flow_of = [&](int64_t index) -> uint8_t {
    const int64_t distance = job.distances[index];
    if (distance == 0) return kFlowAtGoal;
    if (distance < 0 || distance == kNoPath) return kFlowNoPath;
    for (unsigned rest = moves[index]; rest != 0; rest &= rest - 1) {
      const int direction = std::countr_zero(rest);
      const int64_t next = index + steps[direction];
      const int64_t step = int64_t{step_factor(direction)} * (job.costs[index] + job.costs[next]);
      if (job.distances[next] == distance - step) return static_cast<uint8_t>(direction);
    }
    return kFlowNoPath;
  };
  queue.for_each(divide_up(map.grid.cells(), kCellsPerPiece), [&](int64_t piece) {
    const int64_t end = std::min<int64_t>((piece + 1) * kCellsPerPiece, map.grid.cells());
    for (int64_t index = piece * kCellsPerPiece; index < end; ++index)
      job.flow[index] = flow_of(index);
  });
}

}  // namespace

void field_cpu(Queue& queue, const FieldJob& job) {
  if (job.flow != nullptr) return find_flow(queue, job);
  find_distances(job);
}

}  // namespace twinbit::detail
