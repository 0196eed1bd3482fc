// Batches of queries: fields for the goals that many share, and searches for the rest.
#include <numeric>

#include "core/backend.h"
#include "core/fail.h"
#include "core/memory_errors.h"
#include "core/place/policy.h"
#include "core/run.h"
#include "paths/field_plan.h"

namespace twinbit {

using namespace detail;

namespace {

// A search's time for each cell that it may look at, as measured on the Moving AI maps.
constexpr double kJumpPointNanoseconds = 12;
constexpr double kAStarNanoseconds = 30;
constexpr double kCallNanoseconds = 1000;
// How many times as fast as one core a GPU is taken to make a field and send it to the host.
constexpr double kGpuGain = 16;

double search_nanoseconds(const MapData& map) {
  return kCallNanoseconds + (map.is_uniform()
                                 ? kJumpPointNanoseconds * map.tables().node_count
                                 : kAStarNanoseconds * static_cast<double>(map.open_cells));
}

GridPath plain_search(const MapData& map, const PathQuery& query, bool wants_cells) {
  std::vector<int64_t> distances(map.grid.cells());
  plain_distances(map.grid, {&query.goal, 1}, distances.data(), query.start);
  GridPath path = path_down(map.grid, distances.data(), query.start);
  if (!wants_cells) path.cells = {};
  return path;
}

/// Its output lists the distances. Only the host runs it, so the paths go straight to `paths`.
struct SearchPlan final : Plan {
  SearchPlan(const MapData& on, std::span<const PathQuery> all, std::span<const size_t> which,
             GridPath* found)
      : map(on), queries(all), chosen(which), paths(found), each(search_nanoseconds(on)) {}

  Extent extent() const override { return {std::ssize(chosen), 1}; }
  Extent grain() const override { return {1, 1}; }
  Region needs(int /*input*/, const Region& region) const override { return region; }
  double cost(const Region& region) const override {
    return each * static_cast<double>(region[0].size());
  }

  const MapData& map;
  std::span<const PathQuery> queries;
  std::span<const size_t> chosen;
  GridPath* paths;  ///< One for each of `queries`, or null.
  double each;
};

void search_tasks(Queue& queue, std::span<const Task> tasks) {
  const bool is_plain = queue.device().backend() == Backend::reference;
  for (const Task& task : tasks) {
    const auto& plan = static_cast<const SearchPlan&>(*task.plan);
    const bool wants_cells = plan.paths != nullptr;
    const View<int64_t> distances = task.output;
    for (int64_t row = 0; row < task.region[0].size(); ++row) {
      const size_t index = plan.chosen[task.region[0].begin + row];
      GridPath path = is_plain ? plain_search(plan.map, plan.queries[index], wants_cells)
                               : plan.map.search(plan.queries[index], wants_cells);
      distances(row, 0) = path.distance;
      if (wants_cells) plan.paths[index] = std::move(path);
    }
  }
}

constexpr Paths kSearchPaths = {search_tasks, search_tasks};

bool is_gpu(Device device) {
  return device.backend() == Backend::cuda || device.backend() == Backend::vulkan;
}

/// `where`, if that is the CPU or the reference. Otherwise the CPU, with the same options.
Placement on_host(const Placement& where) {
  const std::optional<Device>& named = where.named_device();
  if (named && named->is_host() && !is_gpu(*named)) return where;
  PlacementOptions options = where.policy().options;
  options.shares.clear();
  return {where.policy().cpu, std::move(options)};
}

/// How many queries must share a goal for its field to be quicker than their searches.
double least_sharers(const MapData& map, const Placement& where, Device host, GridPoint goal) {
  const std::optional<Device>& named = where.named_device();
  const bool is_on_gpu = named && is_gpu(*named) && !named->is_emulated();
  const double on_a_core = FieldPlan::kDistanceNanoseconds * static_cast<double>(map.open_cells);
  const double field =
      is_on_gpu ? std::max(on_a_core / kGpuGain, map.gpu_nanoseconds({&goal, 1})) : on_a_core;
  return std::max(2.0, field * host.threads() / search_nanoseconds(map));
}

std::vector<int64_t> answer(const GridMap& map, std::span<const PathQuery> queries,
                            const Placement& where, GridPath* paths) {
  for (size_t index = 0; index < queries.size(); ++index) {
    try {
      map.require_open("the start", queries[index].start);
      map.require_open("the goal", queries[index].goal);
    } catch (const Error& error) {
      refuse("paths: query {}: {}", index, error.what());
    }
  }
  if (queries.empty()) return {};
  const CostGrid& grid = map.data().grid;
  const auto goal_of = [&](size_t index) { return grid.index_of(queries[index].goal); };
  std::vector<size_t> order(queries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, goal_of);

  const Placement host = on_host(where);
  const double least =
      least_sharers(map.data(), where, host.device_for(Device::cpu()), queries[0].goal);
  std::vector<int64_t> distances(queries.size());
  std::vector<size_t> searched;
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::ranges::upper_bound(first, order.end(), goal_of(*first), {}, goal_of);
    const std::span<const size_t> sharers(first, last);
    first = last;
    if (static_cast<double>(sharers.size()) < least) {
      searched.insert(searched.end(), sharers.begin(), sharers.end());
      continue;
    }
    View<int64_t> field = distance_field(map, {queries[sharers[0]].goal}, where);
    if (where.stream() != nullptr) where.stream()->wait();
    if (!field.device().is_host()) field = field.to(Device::cpu());
    for (const size_t index : sharers) {
      distances[index] = field.data()[grid.index_of(queries[index].start)];
      if (paths != nullptr) paths[index] = path_down(grid, field.data(), queries[index].start);
    }
  }
  if (searched.empty()) return distances;

  const SearchPlan plan(map.data(), queries, searched, paths);
  const Array<int64_t> found({std::ssize(searched), 1});
  const Task task = whole_task(plan, {}, found);
  run("find_paths", host, kSearchPaths, {&task, 1});
  if (host.stream() != nullptr) host.stream()->wait();
  for (size_t row = 0; row < searched.size(); ++row) distances[searched[row]] = found.data()[row];
  return distances;
}

}  // namespace

GridPath find_path(const GridMap& map, const PathQuery& query) {
  map.require_open("the start", query.start);
  map.require_open("the goal", query.goal);
  return map.data().search(query, true);
}

std::vector<GridPath> find_paths(const GridMap& map, std::span<const PathQuery> queries,
                                 const Placement& where) {
  return with_memory_errors("paths", [&] {
    std::vector<GridPath> paths(queries.size());
    answer(map, queries, where, paths.data());
    return paths;
  });
}

std::vector<int64_t> find_distances(const GridMap& map, std::span<const PathQuery> queries,
                                    const Placement& where) {
  return with_memory_errors("paths", [&] { return answer(map, queries, where, nullptr); });
}

}  // namespace twinbit
