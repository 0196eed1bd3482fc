// A sea's queries, which twinbit/ocean/surface.py wraps.

#include "call.h"
#include "errors.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "placement.h"
#include "records/ocean.h"
#include "records/typed.h"
#include "rows.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;

/// Up to so many, a probe is quicker than giving up the GIL, or choosing a device.
constexpr int64_t kFewPoints = 16;

struct Query {
  const char* columns_told;
  Type type;
  int64_t columns;
  int64_t result_columns;  ///< With 0, the results have no such axis.
};

constexpr Query kProbe{"x, z and time (or of x and z, with time=)", Type::float64, 3, 7};
constexpr Query kUnderwater{"x, y, z and time (or of x, y and z, with time=)", Type::float64, 4, 5};
constexpr Query kDisplace{"x, y and z", Type::float32, 3, 7};
constexpr Query kFoam{"x, y and z", Type::float32, 3, 0};

/// A call that gives a row of results for each row of points.
struct PointCall {
  PointCall(const Query& query, nb::handle given, nb::handle out, nb::handle device)
      : call(device), points(call.input(given, query.type)), result_rank(query.result_columns > 0) {
    if (points.shape() == Shape{0})
      points = AnyArray(query.type, {0, query.columns}, points.device());
    const int last = points.rank() - 1;
    if (last < 0 || points.shape()[last] != query.columns) {
      refuse_value("the points must be rows of {}, but have the shape {}", query.columns_told,
                   to_string(points.shape()));
    }
    Shape shape = points.shape().without_axis(last);
    if (result_rank > 0) shape = shape.with_axis(last, query.result_columns);
    results = call.output(Type::float32, shape, out);
  }

  /// Calls `work(where, points, results)`, with both in rows.
  template <class Work>
  AnyObject run(const Work& work) {
    call.run([&](const Placement& where) {
      fill_in_rows(where, results.view, result_rank,
                   [&](const AnyView& rows) { work(where, in_rows(where, points, 1), rows); });
    });
    return call.finish(results);
  }

  Call call;
  AnyView points;
  int result_rank;
  Output results;
};

bool is_packed_on_cpu(const AnyView& view) {
  return view.device().backend() == Backend::cpu && view.is_packed();
}

AnyObject probe(const Sea& sea, nb::handle points, nb::handle out, nb::handle device) {
  PointCall each(kProbe, points, out, device);
  const AnyView& results = each.results.view;
  const int64_t count = each.points.count() / kProbe.columns;
  if (count <= kFewPoints && device.is_none() && is_packed_on_cpu(each.points) &&
      is_packed_on_cpu(results) && !to_placement(device).named_device()) {
    const auto size = static_cast<size_t>(count);
    sea.probe({static_cast<const ProbePoint*>(each.points.address()), size},
              {static_cast<WaterPoint*>(results.address()), size});
    return each.call.finish(each.results);
  }
  return each.run([&](const Placement& where, const AnyView& rows, const AnyView& found) {
    probe_sea(where, sea, rows, found);
  });
}

AnyObject underwater(const Sea& sea, nb::handle points, nb::handle out, nb::handle device) {
  return PointCall(kUnderwater, points, out, device)
      .run([&](const Placement& where, const AnyView& rows, const AnyView& found) {
        probe_underwater(where, sea, rows, found);
      });
}

Origin origin_in(nb::handle origin) {
  const auto [x, z] = from_python<std::array<double, 2>>(origin, "origin");
  return {x, z};
}

Area area_in(nb::handle area) {
  const auto [x0, z0, x1, z1] = from_python<std::array<double, 4>>(area, "area");
  return {x0, z0, x1, z1};
}

AnyObject move_points(const Sea& sea, nb::handle positions, nb::handle origin, double time,
                      nb::handle out, nb::handle device) {
  const Origin from = origin_in(origin);
  return PointCall(kDisplace, positions, out, device)
      .run([&](const Placement& where, const AnyView& rows, const AnyView& moved) {
        displace(where, sea, rows, from, time, moved);
      });
}

AnyObject grid(const Sea& sea, nb::handle area, nb::handle size, double time, nb::handle out,
               nb::handle device) {
  const Area patch = area_in(area);
  const auto [width, height] = from_python<std::array<int64_t, 2>>(size, "size");
  if (width < 1 || height < 1)
    refuse_value("size must be at least (1, 1), not ({}, {})", width, height);
  Call call(device);
  const Output vertices = call.output(Type::float32, {height, width, 6}, out);
  call.run([&](const Placement& where) { sea_grid(where, sea, patch, time, vertices.view); });
  return call.finish(vertices);
}

/// For points whose times Python must sort: `answer` takes and gives NumPy rows.
AnyObject by_way_of_host(bool is_underwater, nb::handle points, nb::handle out,
                         const nb::typed<nb::callable, nb::any(nb::any)>& answer) {
  const nb::str cpu("cpu");  // So the arrays' streams are waited for.
  PointCall each(is_underwater ? kUnderwater : kProbe, points, out, cpu);
  AnyArray on_host;
  each.call.run([&](const Placement& /*where*/) { on_host = each.points.to(Device::cpu()); });
  const Operand found = Operand::to_read(
      answer(to_numpy(on_host.reshape(shape_in_rows(on_host.shape(), 1)))), Use::numbers);
  const AnyView& results = each.results.view;
  without_gil([&] { copy(found.view.reshape(results.shape()), results); });
  return each.call.finish(each.results);
}

AnyObject sample_foam(const OceanSimulation& ocean, int ship, nb::handle positions,
                      nb::handle origin, nb::handle out) {
  const Origin from = origin_in(origin);
  const nb::str cpu("cpu");  // The trail works on its own device, after their streams.
  return PointCall(kFoam, positions, out, cpu)
      .run([&](const Placement& /*where*/, const AnyView& rows, const AnyView& foam) {
        ocean.foam(ship).sample(rows, from, foam);
      });
}

}  // namespace

void bind_sea(nb::module_& module) {
  nb::class_<Sea>(module, "Sea")
      .def("summary", [](const Sea& sea) { return as<"twinbit.ocean.SeaSummary">(sea.summary()); })
      .def("waves",
           [](const Sea& sea) {
             return Typed<"tuple[twinbit.ocean.Wave, ...]">(to_tuple(sea.waves()));
           })
      .def(
          "fade",
          [](const Sea& from, const Sea& to, double begin, double end) {
            return without_gil([&] { return Sea::fade(from, to, begin, end); });
          },
          "to"_a, "begin"_a, "end"_a)
      .def(
          "bounds",
          [](const Sea& sea, nb::handle area) {
            const auto [least, most] = sea.bounds(area_in(area));
            return to_python(std::array{least, most});
          },
          "area"_a)
      .def("probe", probe, "points"_a.none(), "out"_a.none(), "device"_a.none())
      .def("underwater", underwater, "points"_a.none(), "out"_a.none(), "device"_a.none())
      .def("displace", move_points, "positions"_a, "origin"_a, "time"_a, "out"_a.none(),
           "device"_a.none())
      .def("grid", grid, "area"_a, "size"_a, "time"_a, "out"_a.none(), "device"_a.none());
  module.def("by_way_of_host", by_way_of_host, "is_underwater"_a, "points"_a.none(), "out"_a.none(),
             "answer"_a);
  module.def("sample_foam", sample_foam, "ocean"_a, "ship"_a, "positions"_a, "origin"_a,
             "out"_a.none());
}

}  // namespace twinbit::python
