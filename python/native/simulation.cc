// An ocean's spec, and its simulation. twinbit.ocean holds a lock around each use of one.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include "gil.h"
#include "modules.h"
#include "numpy_arrays.h"
#include "placement.h"
#include "records/ocean.h"
#include "records/typed.h"
#include "twinbit/scene.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;
using Path = std::filesystem::path;
using Simulation = OceanSimulation;

void bind_spec(nb::module_& module) {
  nb::class_<OceanSpec>(module, "OceanSpec")
      .def("__init__",
           [](OceanSpec* self, nb::handle record) {
             new (self) OceanSpec(from_python<OceanSpec>(record, "the ocean"));
           })
      .def("record", [](const OceanSpec& spec) { return as<"twinbit.ocean.spec.OceanSpec">(spec); })
      .def("waves",
           [](const OceanSpec& spec) { return without_gil([&] { return Sea(spec.sea); }); })
      .def("with_touches",
           [](const OceanSpec& spec, const Sea& waves) { return waves.with_rings(spec.touches); });

  module.def(
      "read_ocean",
      [](const Path& path) {
        Scene scene = without_gil([&] { return read_scene(path, {.ocean_only = true}); });
        return std::pair(std::move(scene.ocean), as<"tuple[str, ...]">(scene.warnings));
      },
      "path"_a);
  module.def(
      "read_buoy",
      [](const Path& path, nb::handle record) {
        const auto time = from_python<std::optional<std::string>>(record, "record");
        return as<"twinbit.ocean.BuoyRecord">(without_gil([&] { return read_buoy(path, time); }));
      },
      "path"_a, "record"_a.none());
}

AnyObject attitudes(const Simulation& ocean) {
  std::vector<std::array<double, 6>> rows;
  for (int ship = 0; ship < ocean.fleet().size(); ++ship) {
    const ShipState state = ocean.fleet().state(ship);
    const auto [x, y, z] = state.position;
    rows.push_back({x, y, z, state.roll, state.pitch, state.yaw});
  }
  return to_python(rows);
}

auto foam_of(const Simulation& ocean, int ship) {
  const FoamTrail& trail = ocean.foam(ship);
  const AnyArray texture = without_gil([&] { return trail.texture().to(Device::cpu()); });
  const auto [x0, z0, x1, z1] = trail.area();
  return std::pair(Floats(to_numpy(texture)), as<"tuple[float, ...]">(std::array{x0, z0, x1, z1}));
}

void bind_ships(nb::class_<Simulation>& simulation) {
  for (const auto& [name, order] : {std::pair{"set_speed", &Fleet::set_speed},
                                    {"set_direction", &Fleet::set_direction},
                                    {"set_thrust", &Fleet::set_thrust},
                                    {"set_rudder", &Fleet::set_rudder}}) {
    simulation.def(
        name,
        [give = order](Simulation& self, int ship, double value) {
          (self.fleet().*give)(ship, value);
        },
        "ship"_a, "value"_a);
  }
  simulation.def("ship_count", [](const Simulation& self) { return self.fleet().size(); })
      .def("add_ship",
           [](Simulation& self, nb::handle ship) {
             const auto spec = from_python<ShipSpec>(ship, "ship");
             without_gil([&] { self.add_ship(spec); });
             return as<"twinbit.ocean.Ship">(spec);
           })
      .def("ship_summary",
           [](const Simulation& self, int ship) {
             return as<"twinbit.ocean.ShipSummary">(self.fleet().summary(ship));
           })
      .def("state",
           [](const Simulation& self, int ship) {
             return as<"twinbit.ocean.ShipState">(self.fleet().state(ship));
           })
      .def("set_state",
           [](Simulation& self, int ship, nb::handle state) {
             self.fleet().set_state(ship, from_python<ShipState>(state, "state"));
           })
      .def("set_route",
           [](Simulation& self, int ship, nb::handle route) {
             self.fleet().set_route(ship, from_python<decltype(ShipSpec::route)>(route, "route"));
           })
      .def("model_matrix", [](const Simulation& self,
                              int ship) { return to_python(self.fleet().model_matrix(ship)); })
      .def("forces",
           [](Simulation& self, int ship, nb::handle state, double time) {
             const auto given = from_python<ShipState>(state, "state");
             return as<"twinbit.ocean.ShipForces">(
                 without_gil([&] { return self.fleet().forces(ship, self.sea(), given, time); }));
           })
      .def("attitudes", attitudes)
      .def("foam", foam_of);
}

void start(Simulation* self, OceanSpec spec, nb::handle foam, nb::handle device) {
  spec.foam = from_python<std::optional<FoamSpec>>(foam, "foam");
  const Device where = to_device(device);
  new (self) Simulation(without_gil([&] { return Simulation(spec, where); }));
}

}  // namespace

void bind_simulation(nb::module_& module) {
  bind_spec(module);
  nb::class_<Simulation> simulation(module, "Simulation");
  simulation.def("__init__", start, "spec"_a, "foam"_a.none(), "device"_a.none())
      .def("time", &Simulation::time)
      .def("sea", [](const Simulation& self) { return self.sea(); })
      .def("step", [](Simulation& self) { without_gil([&] { self.step(); }); })
      .def(
          "advance_to",
          [](Simulation& self, double time) { without_gil([&] { self.advance_to(time); }); },
          "time"_a)
      .def(
          "move_to",
          [](Simulation& self, nb::handle device) {
            const Device where = to_device(device);
            without_gil([&] { self.move_to(where); });
          },
          "device"_a.none())
      .def("set_waves", &Simulation::set_waves)
      .def("touch", [](Simulation& self,
                       nb::handle touch) { self.touch(from_python<Ring>(touch, "touch")); })
      .def("save",
           [](const Simulation& self) {
             const std::vector<std::byte> saved = without_gil([&] { return self.save(); });
             return nb::bytes(saved.data(), saved.size());
           })
      .def(
          "restore",
          [](Simulation& self, const nb::bytes& saved) {
            const std::span bytes(static_cast<const std::byte*>(saved.data()), saved.size());
            without_gil([&] { self.restore(bytes); });
          },
          "saved"_a);
  bind_ships(simulation);
}

}  // namespace twinbit::python
