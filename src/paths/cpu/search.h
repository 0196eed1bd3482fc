// Searches for one path, and the tables that they read.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "paths/cost_grid.h"

namespace twinbit::detail {

/// How far a straight run goes: to the next jump point, or else to the last cell before a wall.
struct Run {
  uint16_t steps : 15;
  uint16_t ends_at_jump_point : 1;
};

struct SearchTables {
  /// Open cells have equal numbers if a path joins them.
  std::vector<int32_t> components;

  // The rest is for uniform maps alone.

  /// For each cell, by straight direction less `kDiagonals`.
  std::vector<std::array<Run, 4>> runs;
  /// Numbers the jump points from 0. Other cells have -1.
  std::vector<int32_t> nodes;
  int32_t node_count = 0;
};

std::vector<uint8_t> moves_of(const CostGrid& grid);
SearchTables search_tables(const CostGrid& grid, const std::vector<uint8_t>& moves,
                           bool is_uniform);

/// The directions in which a shortest path may have to turn off, after a step in the straight
/// `direction` to a cell that allows `moves`: past a wall that has just ended.
inline unsigned forced_turns(unsigned moves, int direction) {
  const int ahead = direction - kDiagonals;
  const int right = (ahead + 1) % 4;
  const int back = (ahead + 2) % 4;
  const int left = (ahead + 3) % 4;
  // Diagonal d lies between the straight directions d and d + 1.
  const unsigned opens_right = moves >> (kDiagonals + right) & ~(moves >> right) & 1;
  const unsigned opens_left = moves >> (kDiagonals + left) & ~(moves >> back) & 1;
  return opens_right * (1U << (kDiagonals + right) | 1U << ahead) |
         opens_left * (1U << (kDiagonals + left) | 1U << left);
}

/// How each step changes a cell's index.
inline std::array<int32_t, kDirections> index_steps(const CostGrid& grid) {
  std::array<int32_t, kDirections> steps{};
  for (int direction = 0; direction < kDirections; ++direction)
    steps[direction] = grid.index_of(kGridSteps[direction]);
  return steps;
}

/// One thread's working memory for one map.
class Search {
 public:
  virtual ~Search() = default;
  /// There is a path.
  virtual GridPath find(const PathQuery& query, bool wants_cells) = 0;
};

std::unique_ptr<Search> jump_search(const MapData& map);
std::unique_ptr<Search> a_star_search(const MapData& map);

}  // namespace twinbit::detail
