// The parts of `twinbit._native`, a file each.
#pragma once

#include <nanobind/nanobind.h>

namespace twinbit::python {

namespace nb = nanobind;

void bind_devices(nb::module_& module);
void bind_files(nb::module_& module);
void bind_image(nb::module_& module);
void bind_linalg(nb::module_& module);

}  // namespace twinbit::python
