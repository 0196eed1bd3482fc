// The proof's cases for paths. The input is noise, from which a map is made.
#include <fmt/core.h>

#include "twinbit/paths.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

enum class Job { distances, flow, queries };

struct Terrain {
  int wall_percent;
  int most_cost;
  /// If not 0, every so many rows are walls with a gap at alternate ends, for one long way.
  int bend_rows = 0;
};

constexpr int kQueries = 12;

GridMap map_of(const AnyView& input, const Terrain& terrain, std::span<const GridPoint> kept_open) {
  const Array<uint16_t> costs = input.to(Device::cpu());
  const int64_t width = costs.shape()[1];
  for (int64_t index = 0; index < costs.count(); ++index) {
    uint16_t& cost = costs.data()[index];
    const int64_t row = index / width + 1;
    const bool is_bend = terrain.bend_rows != 0 && row % terrain.bend_rows == 0 &&
                         index % width != row / terrain.bend_rows % 2 * (width - 1);
    cost = is_bend || cost % 100 < terrain.wall_percent ? 0 : cost % terrain.most_cost + 1;
  }
  for (const GridPoint cell : kept_open) costs(cell.y, cell.x) = terrain.most_cost;
  return GridMap(costs);
}

/// A row for each query: its distance, and its cells folded into a number.
Array<int64_t> summary_of(const std::vector<GridPath>& paths) {
  Array<int64_t> rows({std::ssize(paths), 2});
  for (size_t index = 0; index < paths.size(); ++index) {
    uint64_t folded = 0;
    for (const GridPoint cell : paths[index].cells)
      folded = Random(folded + static_cast<uint64_t>(cell.y * GridMap::kMaxSide + cell.x)).next();
    rows(index, 0) = paths[index].distance;
    rows(index, 1) = static_cast<int64_t>(folded);
  }
  return rows;
}

Case paths_case(Job job, const Shape& shape, const Terrain& terrain, Random& random) {
  std::vector<GridPoint> points(job == Job::queries ? kQueries + 1 : random.between(1, 3));
  for (GridPoint& point : points) {
    point.x = static_cast<int32_t>(random.between(0, shape[1] - 1));
    point.y = static_cast<int32_t>(random.between(0, shape[0] - 1));
  }
  // Half of them share a goal, so that a field may answer those.
  std::vector<PathQuery> queries;
  for (size_t index = 1; index < points.size(); ++index)
    queries.push_back({points[index], points[index % 2 == 0 ? 0 : index - 1]});

  const auto write_into = [=](const Placement& where, ViewList in, ViewList out) {
    const GridMap map = map_of(in[0], terrain, points);
    if (job == Job::distances) return distance_field(where, map, points, out[0]);
    if (job == Job::queries) return copy(summary_of(find_paths(map, queries, where)), out[0]);
    const Array<int64_t> turned({shape[1], shape[0]}, out[0].device());
    distance_field(where, map, points, turned.permute({1, 0}));
    flow_field(where, map, turned.permute({1, 0}), out[0]);
  };
  const auto result_of = [=](ViewList in, const Placement& where) {
    AnyArray result(job == Job::flow ? Type::uint8 : Type::int64,
                    job == Job::queries ? Shape{kQueries, 2} : shape);
    write_into(where, in, result);
    return result;
  };
  constexpr std::array kNames = {"distances", "flow", "queries"};
  return {.operation = "paths",
          .options =
              fmt::format("{}, {}% walls, costs to {}, bends of {}", kNames[static_cast<int>(job)],
                          terrain.wall_percent, terrain.most_cost, terrain.bend_rows),
          .inputs = {{Type::uint16, shape}},
          .result_of = result_of,
          .write_into = write_into};
}

}  // namespace

std::vector<Case> paths_cases(Random& random, int random_cases) {
  constexpr std::array kMostCosts = {1, 1, 1, 3, 200, int{UINT16_MAX}};
  std::vector<Case> cases;
  for (int index = 0; index < random_cases; ++index) {
    const int64_t most_side = random.one_in(6) ? 100 : 40;
    const Shape shape = {random.between(1, most_side), random.between(1, most_side)};
    const bool bends = random.one_in(6);
    const Terrain terrain{bends ? 0 : static_cast<int>(random.between(0, 35)),
                          kMostCosts[random.next() % kMostCosts.size()],
                          bends ? static_cast<int>(random.between(2, 9)) : 0};
    cases.push_back(paths_case(static_cast<Job>(index % 3), shape, terrain, random));
  }
  return cases;
}

// The second has distances past 32 bits.
std::vector<Case> pinned_paths_cases() {
  Random random(0);
  return {pinned(0x61f40dba439820d0, paths_case(Job::flow, {300, 401}, {20, 1}, random)),
          pinned(0xfcefe1766ad93509,
                 paths_case(Job::distances, {130, 161}, {0, UINT16_MAX, 5}, random)),
          pinned(0x8a148a1dc00563c2, paths_case(Job::queries, {200, 301}, {10, 1}, random))};
}

}  // namespace twinbit::detail
