#include "twinbit/paths.h"

#include <nanobind/stl/filesystem.h>

#include <algorithm>

#include "arguments.h"
#include "call.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "twinbit/map_files.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;

GridPoint to_cell(const char* argument, nb::handle value) {
  const std::vector<int32_t> numbers = to_numbers<int32_t>(argument, value, 2);
  if (numbers.size() != 2) refuse_value("{} takes cells, each as (x, y)", argument);
  return {numbers[0], numbers[1]};
}

/// One cell, or a sequence of them.
std::vector<GridPoint> to_cells(const char* argument, nb::handle value) {
  const nb::object array = nb::module_::import_("numpy").attr("asarray")(value);
  const nb::object items = array.attr("tolist")();
  if (nb::cast<int64_t>(array.attr("size")) == 0) return {};
  if (nb::cast<int>(array.attr("ndim")) < 2) return {to_cell(argument, items)};
  std::vector<GridPoint> cells;
  for (const nb::handle item : items) cells.push_back(to_cell(argument, item));
  return cells;
}

std::vector<PathQuery> to_queries(nb::handle starts, nb::handle goals) {
  const std::vector<GridPoint> from = to_cells("starts", starts);
  const std::vector<GridPoint> to = to_cells("goals", goals);
  if (from.size() != 1 && to.size() != 1 && to.size() != from.size())
    refuse_value("there are {} starts and {} goals; give as many of each, or one of either",
                 from.size(), to.size());
  std::vector<PathQuery> queries(from.size() == 1 ? to.size() : from.size());
  for (size_t index = 0; index < queries.size(); ++index)
    queries[index] = {from[index % from.size()], to[index % to.size()]};
  return queries;
}

nb::object to_python(const GridMap& map, const GridPath& path) {
  const Array<int32_t> cells({std::ssize(path.cells), 2});
  int32_t* next = cells.data();
  for (const GridPoint cell : path.cells) {
    *next++ = cell.x;
    *next++ = cell.y;
  }
  return nb::make_tuple(to_numpy(cells), map.length_of(path.distance));
}

/// Returns `work(placement)`, for work on host arrays.
template <class Work>
auto placed(nb::handle device, const Work& work) {
  decltype(work(Placement())) result;
  Call(device).run([&](const Placement& where) { result = work(where); });
  return result;
}

void construct(GridMap* map, nb::handle given) {
  const bool is_array = nb::hasattr(given, "dtype") || nb::hasattr(given, "__dlpack__");
  const nb::object costs =
      is_array ? nb::borrow(given) : nb::module_::import_("numpy").attr("asarray")(given);
  const nb::str cpu("cpu");  // They are read there, so the array's stream is waited for.
  Call call(cpu);
  const nb::object type = nb::getattr(costs, "dtype", nb::none());
  const bool is_mask = std::string_view(nb::str(nb::handle(type)).c_str()).ends_with("bool");
  const nb::object numbers = is_mask ? costs * nb::int_(1) : costs;
  const AnyView view = call.input(numbers);
  std::optional<GridMap> made;
  call.run([&](const Placement& /*where*/) { made.emplace(view); });
  if (made) new (map) GridMap(*made);
}

nb::object costs_of(const GridMap& map) {
  return to_numpy(map.costs().to(Device::cpu())) * nb::float_(map.cost_unit());
}

nb::object steps_of(const GridMap& /*map*/) {
  nb::list steps;
  for (const GridPoint step : kGridSteps) steps.append(nb::make_tuple(step.x, step.y));
  return steps;
}

nb::object one_path(const GridMap& map, nb::handle start, nb::handle goal) {
  const PathQuery query{to_cell("start", start), to_cell("goal", goal)};
  return to_python(map, without_gil([&] { return find_path(map, query); }));
}

nb::object many_paths(const GridMap& map, nb::handle starts, nb::handle goals, nb::handle device) {
  const std::vector<PathQuery> queries = to_queries(starts, goals);
  nb::list paths;
  for (const GridPath& path :
       placed(device, [&](const Placement& where) { return find_paths(map, queries, where); }))
    paths.append(to_python(map, path));
  return paths;
}

nb::object many_lengths(const GridMap& map, nb::handle starts, nb::handle goals,
                        nb::handle device) {
  const std::vector<PathQuery> queries = to_queries(starts, goals);
  return to_numpy(placed(device, [&](const Placement& where) {
    return map.lengths_of(find_distances(map, queries, where), {std::ssize(queries)});
  }));
}

nb::object field_of(const GridMap& map, nb::handle goals, nb::handle device) {
  const std::vector<GridPoint> cells = to_cells("goals", goals);
  const auto [lengths, flow] = placed(device, [&](const Placement& where) {
    const Array<int64_t> distances = distance_field(map, cells, where);
    return std::pair(map.lengths_of(distances.elements(), distances.shape()),
                     flow_field(map, distances, where));
  });
  return nb::make_tuple(to_numpy(lengths), to_numpy(flow));
}

}  // namespace

void bind_paths(nb::module_& module) {
  nb::class_<GridMap>(module, "GridMap",
                      R"(A map for shortest paths, with eight directions and no corner cutting.

`costs` is (H, W); 0, False and inf are walls. Cells are (x, y). Results are NumPy's arrays.

>>> grid = twinbit.GridMap([[1, 0, 1], [1, 1, 1]])
>>> cells, length = grid.path((0, 0), (2, 0))
>>> cells.tolist(), length
([[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]], 4.0))")
      .def("__init__", construct, "costs"_a,
           nb::sig("def __init__(self, costs: typing.Any) -> None"))
      .def_static(
          "read",
          [](const std::filesystem::path& path) {
            return without_gil([&] { return GridMap(read_map(path)); });
          },
          "path"_a, "From a Moving AI .map, a picture with dark walls, or a .npy of costs.")
      .def(
          "__reduce__",
          [](const GridMap& map) -> nb::object {
            return nb::make_tuple(nb::type<GridMap>(), nb::make_tuple(costs_of(map)));
          },
          nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
      .def_prop_ro("width", &GridMap::width)
      .def_prop_ro("height", &GridMap::height)
      .def_prop_ro("costs", costs_of, nb::sig("def costs(self) -> typing.Any"),
                   "A copy, with 0 for walls.")
      .def_prop_ro("steps", steps_of, nb::sig("def steps(self) -> list[tuple[int, int]]"),
                   "The eight steps that a flow field names, in the order that settles ties.")
      .def("path", one_path, "start"_a, "goal"_a,
           nb::sig(
               "def path(self, start: typing.Any, goal: typing.Any) -> tuple[typing.Any, float]"),
           "The path's (N, 2) cells, and its length. With no path, there are none, and it is inf.")
      .def("paths", many_paths, "starts"_a, "goals"_a, nb::kw_only(), optional("device"),
           nb::sig(
               "def paths(self, starts: typing.Any, goals: typing.Any, *, device: Device = None) "
               "-> list[tuple[typing.Any, float]]"),
           "As `path`, for (N, 2) starts and goals. A single start or goal serves for all.")
      .def("lengths", many_lengths, "starts"_a, "goals"_a, nb::kw_only(), optional("device"),
           nb::sig(
               "def lengths(self, starts: typing.Any, goals: typing.Any, *, device: Device = None) "
               "-> typing.Any"),
           "As `paths`, with only their (N,) lengths.")
      .def("field", field_of, "goals"_a, nb::kw_only(), optional("device"),
           nb::sig("def field(self, goals: typing.Any, *, device: Device = None) "
                   "-> tuple[typing.Any, typing.Any]"),
           R"(Each cell's length to the nearest goal, and its next step, both (H, W).

A step is an index of `steps`, 8 at a goal, or 255 where the length is inf.)");
}

}  // namespace twinbit::python
