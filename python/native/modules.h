// The parts of `twinbit._native`, a file each.
#pragma once

#include <nanobind/nanobind.h>

namespace twinbit::python {

namespace nb = nanobind;

void bind_devices(nb::module_& module);
void bind_files(nb::module_& module);
void bind_image(nb::module_& module);
void bind_linalg(nb::module_& module);
void bind_tiles(nb::module_& module);

void bind_crowd(nb::module_& module);
void bind_meshes(nb::module_& module);
void bind_paths(nb::module_& module);
void bind_posing(nb::module_& module);
void bind_rigs(nb::module_& module);
void bind_sea(nb::module_& module);
void bind_text(nb::module_& module);
void bind_simulation(nb::module_& module);
void bind_world(nb::module_& module);

}  // namespace twinbit::python
