// Crowds and walkers. twinbit.crowd holds a lock around each use of one.
#include <nanobind/stl/vector.h>

#include <bit>

#include "call.h"
#include "errors.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "records/crowd.h"
#include "records/typed.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;

/// A `Character`, as Python keeps it.
using Name = uint64_t;

Character named(Name name) {
  return std::bit_cast<Character>(name);
}

Playback playback_in(const Tuple& values) {
  return {from_python<int>(values[0], "clip"),
          from_python<double>(values[1], "start"),
          from_python<double>(values[2], "speed"),
          from_python<bool>(values[3], "loop"),
          from_python<RootMotion>(values[4], "root_motion"),
          from_python<double>(values[5], "fade")};
}

void set_layer(Crowd& crowd, Name name, int index, const Tuple& playback, float weight,
               nb::handle blend, nb::handle mask) {
  crowd.set_layer(named(name), index,
                  {playback_in(playback), weight, from_python<Blend>(blend, "blend"),
                   from_python<std::optional<int>>(mask, "mask")});
}

Typed<"list[typing.Any]"> pose_all(Crowd& crowd, nb::handle output, const List& outs,
                                   nb::handle device) {
  const auto what = from_python<PoseOutput>(output, "output");
  if (outs.size() != crowd.kinds().size()) {
    refuse_value("out needs an array for each of {} models, not {}", crowd.kinds().size(),
                 outs.size());
  }
  Call call(device);
  std::vector<Output> poses;
  std::vector<AnyView> views;
  for (int kind = 0; kind < std::ssize(crowd.kinds()); ++kind) {
    const Shape shape = pose_shape(crowd.kinds()[kind], what, crowd.count(kind));
    views.push_back(poses.emplace_back(call.output(Type::float32, shape, outs[kind])).view);
  }
  call.run([&](const Placement& where) { crowd.pose(where, views, what); });
  nb::list results;
  for (const Output& each : poses) results.append(call.finish(each));
  return results;
}

Floats pose_one(const Crowd& crowd, Name name, nb::handle output, nb::handle time) {
  const auto what = from_python<PoseOutput>(output, "output");
  const Model& model = crowd.kinds()[crowd.kind_of(named(name))];
  const Array<float> pose(pose_shape(model, what, 1).without_axis(0));
  crowd.pose_one(named(name), pose.elements(), what,
                 from_python<std::optional<double>>(time, "time"));
  return to_numpy(pose);
}

Floats places_of(const Crowd& crowd, int kind) {
  const Array<float> places({crowd.count(kind), 10});
  without_gil([&] {
    float* next = places.data();
    for (int64_t row = 0; row < crowd.count(kind); ++row) {
      const auto [position, rotation, scale] = crowd.place(crowd.at_row(kind, row));
      next = std::ranges::copy(position, next).out;
      next = std::ranges::copy(rotation, next).out;
      next = std::ranges::copy(scale, next).out;
    }
  });
  return to_numpy(places);
}

void bind_characters(nb::class_<Crowd>& crowd) {
  crowd
      .def("spawn",
           [](Crowd& self, int kind, nb::handle place) {
             return std::bit_cast<Name>(self.spawn(kind, from_python<Transform>(place, "place")));
           })
      .def("at_row", [](const Crowd& self, int kind,
                        int64_t row) { return std::bit_cast<Name>(self.at_row(kind, row)); })
      .def("remove", [](Crowd& self, Name name) { self.remove(named(name)); })
      .def("has", [](const Crowd& self, Name name) { return self.has(named(name)); })
      .def("row_of", [](const Crowd& self, Name name) { return self.row_of(named(name)); })
      .def("place",
           [](const Crowd& self, Name name) {
             return as<"twinbit.crowd.Transform">(self.place(named(name)));
           })
      .def("set_place",
           [](Crowd& self, Name name, nb::handle place) {
             self.set_place(named(name), from_python<Transform>(place, "place"));
           })
      .def("steer", [](Crowd& self, Name name, double turn, double seconds,
                       double speed) { self.steer(named(name), {turn, seconds, speed}); })
      .def("play", [](Crowd& self, Name name,
                      const Tuple& playback) { self.play(named(name), playback_in(playback)); })
      .def("set_speed",
           [](Crowd& self, Name name, double speed) { self.set_speed(named(name), speed); })
      .def("clip_time", [](const Crowd& self, Name name) { return self.clip_time(named(name)); })
      .def("set_layer", set_layer, "name"_a, "index"_a, "playback"_a, "weight"_a, "blend"_a,
           "mask"_a.none())
      .def("fade_layer", [](Crowd& self, Name name, int index, float weight,
                            double fade) { self.fade_layer(named(name), index, weight, fade); })
      .def("remove_layer",
           [](Crowd& self, Name name, int index) { self.remove_layer(named(name), index); })
      .def("pose_one", pose_one, "name"_a, "output"_a, "time"_a.none())
      .def(
          "node_matrix",
          [](const Crowd& self, Name name, int node, nb::handle time) {
            return to_python(self.node_matrix(named(name), node,
                                              from_python<std::optional<double>>(time, "time")));
          },
          "name"_a, "node"_a, "time"_a.none());
}

void bind_walkers(nb::module_& module) {
  nb::class_<Walkers>(module, "Walkers")
      .def("__init__",
           [](Walkers* self, const Model& model, nb::handle record) {
             const auto spec = from_python<WalkersSpec>(record, "the walkers");
             new (self) Walkers(without_gil([&] { return Walkers(model, spec); }));
           })
      .def(
          "advance_to",
          [](Walkers& self, double time) { without_gil([&] { self.advance_to(time); }); }, "time"_a)
      .def(
          "resize", [](Walkers& self, int64_t count) { without_gil([&] { self.resize(count); }); },
          "count"_a)
      .def("bounds", [](const Walkers& self) { return to_python(self.bounds()); })
      .def(
          "crowd", [](Walkers& self) -> Crowd& { return self.crowd(); },
          nb::rv_policy::reference_internal);
}

}  // namespace

void bind_crowd(nb::module_& module) {
  nb::class_<Crowd> crowd(module, "Crowd");
  crowd.def(nb::init<std::vector<Model>>())
      .def("time", &Crowd::time)
      .def("set_time", &Crowd::set_time, "time"_a)
      .def("count", &Crowd::count)
      .def("reserve", &Crowd::reserve, "kind"_a, "count"_a, "clips"_a)
      .def("pose", pose_all, "output"_a, "outs"_a, "device"_a.none())
      .def("places", places_of);
  bind_characters(crowd);
  bind_walkers(module);
}

}  // namespace twinbit::python
