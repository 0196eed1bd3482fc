// A* for maps with costs. It goes from the goal, and on until every cell of every shortest path has
// its true distance. The path is then read off as from a field.
//
// Cells within a bucket are taken in any order, and again if they improve.
#include "paths/cpu/bucket_queue.h"
#include "paths/map_data.h"

namespace twinbit::detail {
namespace {

class AStar final : public Search {
 public:
  explicit AStar(const MapData& map)
      : map_(map),
        shift_(static_cast<int>(std::bit_width(kStraight * map.least_cost)) - 1),
        queue_((int64_t{4} * kDiagonal * map.most_cost >> shift_) + 1),
        distances_(map.grid.cells(), kNoPath) {}

  GridPath find(const PathQuery& query, bool wants_cells) override {
    start_ = query.start;
    const int32_t start = map_.grid.index_of(start_);
    int64_t bucket = offer(query.goal, 0);
    while (const std::vector<Entry>* entries = queue_.next(bucket)) {
      if (bucket > distances_[start] >> shift_) break;
      // NOLINTNEXTLINE(modernize-loop-convert): the bucket grows meanwhile.
      for (size_t place = 0; place < entries->size(); ++place) expand((*entries)[place]);
      queue_.clear(bucket);
    }
    GridPath path = wants_cells ? path_down(map_.grid, distances_.data(), start_)
                                : GridPath{.distance = distances_[start]};
    queue_.clear();
    for (const int32_t index : touched_) distances_[index] = kNoPath;
    touched_.clear();
    return path;
  }

 private:
  struct Entry {
    GridPoint cell;
    int64_t distance;
  };

  /// `distance` is an improvement. Returns its bucket.
  int64_t offer(GridPoint cell, int64_t distance) {
    const int32_t index = map_.grid.index_of(cell);
    if (distances_[index] == kNoPath) touched_.push_back(index);
    distances_[index] = distance;
    const int64_t bucket =
        (distance + octile_distance(cell, start_) * 2 * map_.least_cost) >> shift_;
    queue_.push(bucket, {cell, distance});
    return bucket;
  }

  void expand(Entry entry) {
    const CostGrid& grid = map_.grid;
    const int32_t index = grid.index_of(entry.cell);
    if (entry.distance != distances_[index]) return;
    for (unsigned rest = moves_[index]; rest != 0; rest &= rest - 1) {
      const int direction = std::countr_zero(rest);
      const GridPoint cell = moved(entry.cell, direction);
      const int32_t next = grid.index_of(cell);
      const int64_t step = int64_t{step_factor(direction)} * (grid.costs[index] + grid.costs[next]);
      if (entry.distance + step < distances_[next]) offer(cell, entry.distance + step);
    }
  }

  const MapData& map_;
  const uint8_t* moves_ = map_.moves().data();
  int shift_;
  BucketQueue<Entry> queue_;
  std::vector<int64_t> distances_;
  std::vector<int32_t> touched_;
  GridPoint start_;
};

}  // namespace

std::unique_ptr<Search> a_star_search(const MapData& map) {
  return std::make_unique<AStar>(map);
}

}  // namespace twinbit::detail
