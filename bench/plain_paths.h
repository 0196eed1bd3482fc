// The peers of paths_speed: textbook searches on a uniform map, with the same integer steps.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "twinbit/paths.h"

/// A map with a border of walls, so that the searches need no bounds checks.
class PlainGrid {
 public:
  explicit PlainGrid(const twinbit::GridMap& map)
      : pitch_(map.width() + 2),
        open_(static_cast<size_t>(pitch_) * (map.height() + 2)),
        distances_(open_.size()),
        parents_(open_.size()),
        stamps_(open_.size()) {
    const twinbit::View<uint16_t> costs = map.costs();
    for (int32_t index = 0; index < costs.count(); ++index)
      open_[index_of({index % map.width(), index / map.width()})] =
          costs.data()[index] != 0 ? 1 : 0;
  }

  int64_t distance_at(twinbit::GridPoint cell) const { return distances_[index_of(cell)]; }

  /// With a binary heap and the octile heuristic. Ties go to the deeper cell, and nothing is
  /// cleared or allocated between queries.
  twinbit::GridPath a_star(const twinbit::PathQuery& query) {
    const int32_t goal = index_of(query.goal);
    const auto offer = [&](int32_t cell, int32_t parent, int64_t distance) {
      if (stamps_[cell] == stamp_ && distance >= distances_[cell]) return;
      stamps_[cell] = stamp_;
      distances_[cell] = distance;
      parents_[cell] = parent;
      const int64_t across = std::abs(cell % pitch_ - 1 - query.goal.x);
      const int64_t down = std::abs(cell / pitch_ - 1 - query.goal.y);
      const auto rest = static_cast<int32_t>(std::max(across, down) * kStraight +
                                             std::min(across, down) * (kDiagonal - kStraight));
      heap_.push_back({distance + rest, rest, cell});
      std::push_heap(heap_.begin(), heap_.end());
    };
    ++stamp_;
    heap_.clear();
    offer(index_of(query.start), -1, 0);
    while (!heap_.empty() && heap_.front().cell != goal) {
      std::pop_heap(heap_.begin(), heap_.end());
      const Entry entry = heap_.back();
      heap_.pop_back();
      const int64_t distance = entry.estimate - entry.rest;
      if (distance > distances_[entry.cell]) continue;
      for_each_step(entry.cell,
                    [&](int32_t next, int64_t step) { offer(next, entry.cell, distance + step); });
    }
    if (heap_.empty()) return {};
    twinbit::GridPath path{.distance = distances_[goal]};
    for (int32_t cell = goal; cell >= 0; cell = parents_[cell])
      path.cells.push_back({cell % pitch_ - 1, cell / pitch_ - 1});
    std::ranges::reverse(path.cells);
    return path;
  }

  /// With a ring of buckets as wide as a straight step.
  void dijkstra(twinbit::GridPoint goal) {
    std::ranges::fill(distances_, twinbit::kNoPath);
    std::array<std::vector<int32_t>, 4> ring;
    distances_[index_of(goal)] = 0;
    ring[0].push_back(index_of(goal));
    for (int64_t bucket = 0; !std::ranges::all_of(ring, &std::vector<int32_t>::empty); ++bucket) {
      for (const int32_t cell : ring[bucket % ring.size()]) {
        const int64_t distance = distances_[cell];
        if (distance < bucket * kStraight) continue;
        for_each_step(cell, [&](int32_t next, int64_t step) {
          if (distance + step >= distances_[next]) return;
          const int64_t to = (distance + step) / kStraight;
          if (distances_[next] >= (to + 1) * kStraight) ring[to % ring.size()].push_back(next);
          distances_[next] = distance + step;
        });
      }
      ring[bucket % ring.size()].clear();
    }
  }

 private:
  static constexpr int64_t kStraight = int64_t{2} * 5741;
  static constexpr int64_t kDiagonal = int64_t{2} * 8119;

  struct Entry {
    int64_t estimate;
    int32_t rest;
    int32_t cell;

    bool operator<(const Entry& other) const {
      return estimate != other.estimate ? estimate > other.estimate : rest > other.rest;
    }
  };

  int32_t index_of(twinbit::GridPoint cell) const { return (cell.y + 1) * pitch_ + cell.x + 1; }

  template <class Visit>
  void for_each_step(int32_t cell, const Visit& visit) const {
#pragma GCC unroll 8
    for (const auto [x, y] : twinbit::kGridSteps) {
      const int32_t next = cell + y * pitch_ + x;
      const bool is_diagonal = x != 0 && y != 0;
      if (open_[next] != 0 && (!is_diagonal || (open_[cell + x] != 0 && open_[next - x] != 0)))
        visit(next, is_diagonal ? kDiagonal : kStraight);
    }
  }

  int32_t pitch_;
  std::vector<uint8_t> open_;
  std::vector<int64_t> distances_;
  std::vector<int32_t> parents_;
  std::vector<uint32_t> stamps_;
  uint32_t stamp_ = 0;
  std::vector<Entry> heap_;
};
