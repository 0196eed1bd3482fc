#include "paths/cpu/search.h"

namespace twinbit::detail {
namespace {

constexpr int kEast = 4;
constexpr int kSouth = 5;
constexpr int kWest = 6;
constexpr int kNorth = 7;

bool allows(unsigned moves, int direction) {
  return (moves >> direction & 1) != 0;
}

// Union-find, in which a cell points to an earlier one. A diagonal step joins nothing that two
// straight ones do not.
std::vector<int32_t> components_of(const CostGrid& grid, const std::vector<uint8_t>& moves) {
  std::vector<int32_t> parents(grid.cells());
  const auto root_of = [&](int32_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (int32_t index = 0; index < grid.cells(); ++index) {
    constexpr int kNorthWest = 2;
    parents[index] = allows(moves[index], kWest) ? parents[index - 1] : index;
    if (!allows(moves[index], kNorth) || allows(moves[index], kNorthWest)) continue;
    const int32_t own = root_of(index);
    const int32_t above = root_of(index - grid.width);
    parents[std::max(own, above)] = std::min(own, above);
  }
  for (int32_t& parent : parents) parent = parents[parent];
  return parents;
}

// The run of the next cell in that direction is known.
template <int kDirection>
void extend_run(const CostGrid& grid, const uint8_t* moves, int32_t index, SearchTables& tables) {
  if (!allows(moves[index], kDirection)) return;
  const int32_t next = index + grid.index_of(kGridSteps[kDirection]);
  Run run = tables.runs[next][kDirection - kDiagonals];
  ++run.steps;
  if (forced_turns(moves[next], kDirection) != 0) {
    run = {1, 1};
    tables.nodes[next] = 0;
  }
  tables.runs[index][kDirection - kDiagonals] = run;
}

}  // namespace

std::vector<uint8_t> moves_of(const CostGrid& grid) {
  std::vector<uint8_t> moves(grid.cells());
  const std::vector<uint16_t> walls(grid.width);
  for (int32_t y = 0; y < grid.height; ++y) {
    const uint16_t* const row = grid.costs + grid.index_of({0, y});
    const uint16_t* const above = y > 0 ? row - grid.width : walls.data();
    const uint16_t* const below = y + 1 < grid.height ? row + grid.width : walls.data();
    for (int32_t x = 0; x < grid.width; ++x) {
      if (row[x] == 0) continue;
      const bool east = x + 1 < grid.width && row[x + 1] != 0;
      const bool west = x > 0 && row[x - 1] != 0;
      const bool south = below[x] != 0;
      const bool north = above[x] != 0;
      const std::array allowed = {east && south && below[x + 1] != 0,
                                  west && south && below[x - 1] != 0,
                                  west && north && above[x - 1] != 0,
                                  east && north && above[x + 1] != 0,
                                  east,
                                  south,
                                  west,
                                  north};
      unsigned bits = 0;
      for (int direction = 0; direction < kDirections; ++direction)
        bits |= static_cast<unsigned>(allowed[direction]) << direction;
      moves[grid.index_of({x, y})] = static_cast<uint8_t>(bits);
    }
  }
  return moves;
}

SearchTables search_tables(const CostGrid& grid, const std::vector<uint8_t>& moves,
                           bool is_uniform) {
  SearchTables tables{.components = components_of(grid, moves)};
  if (!is_uniform) return tables;
  tables.runs.resize(grid.cells());
  tables.nodes.assign(grid.cells(), -1);
  for (int32_t index = 0; index < grid.cells(); ++index) {
    extend_run<kWest>(grid, moves.data(), index, tables);
    extend_run<kNorth>(grid, moves.data(), index, tables);
  }
  for (int32_t index = grid.cells() - 1; index >= 0; --index) {
    extend_run<kEast>(grid, moves.data(), index, tables);
    extend_run<kSouth>(grid, moves.data(), index, tables);
  }
  for (int32_t& node : tables.nodes) {
    if (node == 0) node = tables.node_count++;
  }
  return tables;
}

}  // namespace twinbit::detail
