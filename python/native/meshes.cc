// What twinbit/mesh.py wraps.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include "gil.h"
#include "modules.h"
#include "records/looks.h"
#include "records/typed.h"
#include "twinbit/mesh_files.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using namespace records;
using Path = std::filesystem::path;

auto load_mesh(const Path& path, nb::handle node) {
  const ReadMeshOptions options{from_python<std::optional<std::string>>(node, "node")};
  return as<"twinbit.mesh.Mesh">(without_gil([&] { return read_mesh(path, options); }));
}

void save_mesh(const Path& path, nb::handle mesh) {
  const auto given = from_python<Mesh>(mesh, "mesh");
  without_gil([&] { write_mesh(path, given); });
}

auto load_assembly(const Path& path, nb::handle node) {
  const ReadMeshOptions options{from_python<std::optional<std::string>>(node, "node")};
  const Assembly assembly = without_gil([&] { return read_assembly(path, options); });
  return std::pair(as<"twinbit.mesh.Assembly">(assembly), as<"tuple[str, ...]">(assembly.warnings));
}

auto make_scenery(nb::handle name, nb::handle parts) {
  const auto which = from_python<std::string>(name, "name");
  const auto count = from_python<std::optional<int64_t>>(parts, "parts");
  return as<"twinbit.mesh.Assembly">(without_gil([&] { return scenery(which, count); }));
}

auto make_ship(nb::handle name, nb::handle color) {
  return as<"twinbit.ocean.ShipModel">(ship_model(
      from_python<std::string>(name, "name"), from_python<std::optional<Color>>(color, "color")));
}

}  // namespace

void bind_meshes(nb::module_& module) {
  module.def("read_mesh", load_mesh, "path"_a, "node"_a.none());
  module.def("write_mesh", save_mesh, "path"_a, "mesh"_a);
  module.def("read_assembly", load_assembly, "path"_a, "node"_a.none());
  module.def("scenery", make_scenery, "name"_a, "parts"_a.none());
  module.def("ship_model", make_ship, "name"_a, "color"_a.none());
}

}  // namespace twinbit::python
