// Distances by Dial's method. A bucket is no wider than the shortest step, so its cells cannot
// improve one another, and any order within it gives the true distances.
#include "core/backend.h"
#include "paths/cpu/bucket_queue.h"
#include "paths/field_plan.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kCellsPerPiece = 1 << 15;
constexpr size_t kCellsAhead = 8;

template <bool kIsUniform>
void find_distances(const FieldJob& job) {
  const MapData& map = job.plan.map;
  const uint8_t* const moves = map.moves().data();
  const std::array steps = index_steps(map.grid);
  const int shift = static_cast<int>(std::bit_width(2 * kStraight * map.least_cost)) - 1;
  BucketQueue<int32_t> queue((int64_t{2} * kDiagonal * map.most_cost >> shift) + 1);
  int64_t* const distances = job.distances;
  const auto cost_of = [costs = job.costs, least = map.least_cost](int32_t index) -> int64_t {
    return kIsUniform ? least : costs[index];
  };
  const int32_t width = map.grid.width;
  const int32_t last = map.grid.cells() - 1;

  std::fill_n(distances, map.grid.cells(), kNoPath);
  for (const GridPoint goal : job.plan.goals) {
    distances[map.grid.index_of(goal)] = 0;
    queue.push(0, map.grid.index_of(goal));
  }
  for (int64_t bucket = 0; const std::vector<int32_t>* cells = queue.next(bucket);
       queue.clear(bucket)) {
    const std::span front = *cells;
    for (size_t turn = 0; turn < front.size(); ++turn) {
      // A front crosses the rows, so each cell is on other cache lines.
      const int32_t soon = front[std::min(turn + kCellsAhead, front.size() - 1)];
      __builtin_prefetch(distances + std::max(soon - width, 0));
      __builtin_prefetch(distances + soon);
      __builtin_prefetch(distances + std::min(soon + width, last));
      __builtin_prefetch(moves + soon);

      const int32_t index = front[turn];
      const int64_t distance = distances[index];
      if (distance >> shift != bucket) continue;
      const unsigned allowed = moves[index];
      const int64_t cost = cost_of(index);
#pragma GCC unroll 8
      for (int direction = 0; direction < kDirections; ++direction) {
        if ((allowed >> direction & 1) == 0) continue;
        const int32_t next = index + steps[direction];
        const int64_t offered = distance + (cost + cost_of(next)) * step_factor(direction);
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
  (job.plan.map.is_uniform() ? find_distances<true> : find_distances<false>)(job);
}

}  // namespace twinbit::detail
