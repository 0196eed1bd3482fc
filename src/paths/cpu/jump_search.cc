// Jump point search for uniform maps, with straight runs looked up. An edge is some diagonal steps
// and then a straight run to a jump point, so the cells of a diagonal never enter the queue.
//
// The definition's path takes a diagonal step before a straight one wherever it can, so it is made
// of such edges. To find it among its equals, the search keeps every edge that ties, and goes on
// until none that is left can. Then, back from the goal, each node picks its first edge in the
// order of `kGridSteps`.
#include "paths/cpu/bucket_queue.h"
#include "paths/map_data.h"

namespace twinbit::detail {
namespace {

// Buckets are about 1.4 cells wide. Their nodes are taken in any order, and again if they improve.
constexpr int kBucketShift = 13;
constexpr int32_t kNone = -1;

/// Of two edges from one node, the definition prefers the lesser.
uint32_t rank_of(int first_direction, int diagonal_steps, int last_direction) {
  return first_direction << 20 | (GridMap::kMaxSide - diagonal_steps) << 3 | last_direction;
}

int sign(int number) {
  return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

class JumpSearch final : public Search {
 public:
  explicit JumpSearch(const MapData& map)
      : grid_(map.grid),
        tables_(map.tables()),
        moves_(map.moves().data()),
        scale_(int64_t{2} * map.least_cost),
        start_node_(tables_.node_count),
        goal_node_(tables_.node_count + 1),
        nodes_(tables_.node_count + 2),
        queue_((int64_t{2} * kDiagonal * (grid_.width + grid_.height) >> kBucketShift) + 1) {}

  GridPath find(const PathQuery& query, bool wants_cells) override {
    GridPath path{.distance = 0};
    if (wants_cells) path.cells = {query.start};
    if (query.start == query.goal) return path;
    goal_ = query.goal;
    reach(start_node_, query.start, 0, 0xff, {kNone, 0});
    int64_t bucket = octile_distance(query.start, goal_) >> kBucketShift;
    while (const std::vector<int32_t>* waiting = queue_.next(bucket)) {
      if (bucket > nodes_[goal_node_].distance >> kBucketShift) break;
      // NOLINTNEXTLINE(modernize-loop-convert): the bucket grows meanwhile.
      for (size_t place = 0; place < waiting->size(); ++place) expand((*waiting)[place]);
      queue_.clear(bucket);
    }
    path.distance = nodes_[goal_node_].distance * scale_;
    if (wants_cells) trace(path.cells);
    queue_.clear();
    for (const int32_t node : touched_) nodes_[node] = {};
    touched_.clear();
    links_.clear();
    return path;
  }

 private:
  /// One end of an edge, as the other keeps it.
  struct Edge {
    int32_t node;
    uint32_t rank;
  };

  struct Link {
    Edge from;
    int32_t next;
  };

  struct Node {
    int64_t distance = kNoPath;  // For cells whose costs sum to 1.
    int16_t x = 0;
    int16_t y = 0;
    int32_t links = kNone;  // The edges that give that distance.
    Edge onward{kNone, UINT32_MAX};
    uint8_t wanted = 0;  // The directions to go on in, and those that have been taken.
    uint8_t taken = 0;
  };

  void reach(int32_t number, GridPoint cell, int64_t distance, unsigned directions, Edge from) {
    Node& node = nodes_[number];
    if (distance < node.distance) {
      if (node.distance == kNoPath) touched_.push_back(number);
      node = {distance, static_cast<int16_t>(cell.x), static_cast<int16_t>(cell.y)};
    }
    links_.push_back({from, node.links});
    node.links = static_cast<int32_t>(links_.size()) - 1;
    if (node.wanted == node.taken && (directions & ~node.wanted) != 0)
      queue_.push((distance + octile_distance(cell, goal_)) >> kBucketShift, number);
    node.wanted |= directions;
  }

  template <int kDirection>
  void run_straight(GridPoint cell, int32_t index, int64_t distance, Edge from) {
    constexpr GridPoint kStep = kGridSteps[kDirection];
    const Run run = tables_.runs[index][kDirection - kDiagonals];
    if (kStep.x != 0 ? cell.y == goal_.y : cell.x == goal_.x) {
      const int steps = (goal_.x - cell.x) * kStep.x + (goal_.y - cell.y) * kStep.y;
      if (steps > 0 && steps <= run.steps)
        return reach_goal(distance + int64_t{steps} * kStraight, from);
    }
    if (run.ends_at_jump_point == 0) return;
    index += run.steps * grid_.index_of(kStep);
    distance += int64_t{run.steps} * kStraight;
    const int32_t number = tables_.nodes[index];
    if (distance > nodes_[number].distance) return;
    const unsigned moves = moves_[index];
    reach(number, moved(cell, kDirection, run.steps), distance,
          (forced_turns(moves, kDirection) | 1U << kDirection) & moves, from);
  }

  void reach_goal(int64_t distance, Edge from) {
    if (distance <= nodes_[goal_node_].distance) reach(goal_node_, goal_, distance, 0, from);
  }

  template <int kDirection>
  void run_diagonally(int32_t number, GridPoint cell, int32_t index, int64_t distance) {
    constexpr int kOne = kDiagonals + kDirection;
    constexpr int kOther = kDiagonals + (kDirection + 1) % 4;
    for (int steps = 1; (moves_[index] >> kDirection & 1) != 0; ++steps) {
      cell = moved(cell, kDirection);
      index += grid_.index_of(kGridSteps[kDirection]);
      distance += kDiagonal;
      if (cell == goal_) return reach_goal(distance, {number, rank_of(kDirection, steps, 0)});
      run_straight<kOne>(cell, index, distance, {number, rank_of(kDirection, steps, kOne)});
      run_straight<kOther>(cell, index, distance, {number, rank_of(kDirection, steps, kOther)});
    }
  }

  void expand(int32_t number) {
    Node& node = nodes_[number];
    const unsigned directions = node.wanted & ~node.taken;
    node.taken = node.wanted;
    const GridPoint cell{node.x, node.y};
    const int32_t index = grid_.index_of(cell);
    const int64_t distance = node.distance;
    const auto go = [&]<int kDirection>() {
      if ((directions >> kDirection & 1) == 0) return;
      if constexpr (kDirection < kDiagonals) {
        run_diagonally<kDirection>(number, cell, index, distance);
      } else {
        run_straight<kDirection>(cell, index, distance, {number, rank_of(kDirection, 0, 0)});
      }
    };
    [&]<int... kEach>(std::integer_sequence<int, kEach...>) {
      (go.template operator()<kEach>(), ...);
    }(std::make_integer_sequence<int, kDirections>());
  }

  /// `cells` holds the start.
  void trace(std::vector<GridPoint>& cells) {
    for (std::vector<int32_t> pending = {goal_node_}; !pending.empty();) {
      const int32_t number = pending.back();
      pending.pop_back();
      if (number == start_node_) continue;
      for (int32_t link = nodes_[number].links; link != kNone; link = links_[link].next) {
        const Edge from = links_[link].from;
        Edge& onward = nodes_[from.node].onward;
        if (onward.node == kNone) pending.push_back(from.node);
        if (from.rank < onward.rank) onward = {number, from.rank};
      }
    }
    for (int32_t number = start_node_; number != goal_node_;) {
      number = nodes_[number].onward.node;
      const GridPoint end{nodes_[number].x, nodes_[number].y};
      for (GridPoint cell = cells.back(); cell != end; cells.push_back(cell))
        cell = {cell.x + sign(end.x - cell.x), cell.y + sign(end.y - cell.y)};
    }
  }

  CostGrid grid_;
  const SearchTables& tables_;
  const uint8_t* moves_;
  int64_t scale_;
  int32_t start_node_;
  int32_t goal_node_;
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::vector<int32_t> touched_;
  BucketQueue<int32_t> queue_;
  GridPoint goal_;
};

}  // namespace

std::unique_ptr<Search> jump_search(const MapData& map) {
  return std::make_unique<JumpSearch>(map);
}

}  // namespace twinbit::detail
