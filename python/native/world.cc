// A scene that runs, and its pictures. twinbit.world holds a lock around each use of one.
#include <nanobind/stl/filesystem.h>

#include "gil.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "painter.h"
#include "placement.h"
#include "records/crowd.h"
#include "records/typed.h"
#include "records/world.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;

struct Stage {
  World world;
  std::shared_ptr<Painter> painter;  // After the world, which must outlive it.
};

void load(Stage* self, const std::filesystem::path& path) {
  new (self) Stage{without_gil([&] { return World(read_scene(path), Device::cpu()); })};
}

/// Each of `crowds` is a model, a spec and colours.
void assemble(Stage* self, const OceanSpec& ocean, nb::handle looks, nb::handle parts,
              const List& crowds, nb::handle shot, nb::handle sun) {
  Scene scene{.ocean = ocean,
              .ship_looks = from_python<std::vector<Assembly>>(looks, "looks"),
              .assemblies = from_python<std::vector<Assembly>>(parts, "parts"),
              .camera = from_python<CameraSpec>(shot, "shot"),
              .sun = from_python<Sun>(sun, "sun")};
  for (const nb::handle crowd : crowds) {
    scene.crowds.push_back({nb::cast<Model>(crowd[0]), from_python<WalkersSpec>(crowd[1], "crowds"),
                            from_python<std::vector<ColorChoice>>(crowd[2], "colors")});
  }
  new (self) Stage{without_gil([&] { return World(std::move(scene), Device::cpu()); })};
}

/// The kind, the position, the index, the part and the name.
Typed<"tuple[typing.Any, ...] | None"> pick(const Stage& stage, nb::handle camera, double x,
                                            double y, nb::handle size) {
  const auto [width, height] = from_python<std::array<int, 2>>(size, "size");
  const Ray ray = ray_through(from_python<Camera>(camera, "camera"), x, y, width, height);
  const std::optional<Hit> hit = without_gil([&] { return stage.world.pick(ray); });
  if (!hit) return nb::none();
  return nb::make_tuple(to_python(hit->kind), to_python(hit->position), hit->index, hit->part,
                        to_python(hit->name));
}

Typed<"numpy.typing.NDArray[numpy.uint8]"> render(Stage& stage, nb::handle camera, nb::handle sun,
                                                  nb::handle size, int sea_grid,
                                                  nb::handle device) {
  const auto [width, height] = from_python<std::array<int, 2>>(size, "size");
  const PictureOptions options{from_python<Camera>(camera, "camera"), from_python<Sun>(sun, "sun"),
                               width, height, sea_grid};
  const Placement computing = to_placement(device);
  return to_numpy(
      without_gil([&] { return paint(stage.painter, stage.world, options, computing); }));
}

}  // namespace

void bind_world(nb::module_& module) {
  constexpr auto kPart = nb::rv_policy::reference_internal;
  nb::class_<Stage>(module, "World")
      .def("__init__", load, "path"_a)
      .def("__init__", assemble, "ocean"_a, "looks"_a, "parts"_a, "crowds"_a, "shot"_a, "sun"_a)
      .def("warnings",
           [](const Stage& self) { return as<"tuple[str, ...]">(self.world.scene().warnings); })
      .def("spec", [](const Stage& self) { return self.world.scene().ocean; })
      .def("shot",
           [](const Stage& self) { return as<"twinbit.world.Shot">(self.world.scene().camera); })
      .def("sun", [](const Stage& self) { return as<"twinbit.world.Sun">(self.world.scene().sun); })
      .def("camera",
           [](const Stage& self) { return as<"twinbit.world.Camera">(self.world.camera()); })
      .def("time", [](const Stage& self) { return self.world.time(); })
      .def(
          "advance_to",
          [](Stage& self, double time) { without_gil([&] { self.world.advance_to(time); }); },
          "time"_a)
      .def(
          "ocean", [](Stage& self) -> OceanSimulation& { return self.world.ocean(); }, kPart)
      .def("crowd_count", [](const Stage& self) { return self.world.crowds().size(); })
      .def(
          "walkers",
          [](Stage& self, size_t index) -> Walkers& {
            if (index >= self.world.crowds().size()) throw nb::index_error();
            return self.world.crowds()[index];
          },
          kPart)
      .def("pick", pick, "camera"_a, "x"_a, "y"_a, "size"_a)
      .def("render", render, "camera"_a, "sun"_a, "size"_a, "sea_grid"_a, "device"_a.none())
      .def("close", [](Stage& self) { without_gil([&] { self.painter.reset(); }); });
}

}  // namespace twinbit::python
