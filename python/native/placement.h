// The argument `device`: a name, a `twinbit.Placement`, a `torch.device`, or None.
#pragma once

#include <nanobind/nanobind.h>

#include "twinbit/placement.h"

namespace twinbit::python {

namespace nb = nanobind;

/// None is `TWINBIT_DEVICE`, or else `auto`. Use the result within `without_gil`, where Ctrl-C
/// cancels its work, and only while `device` lives, whose callbacks it borrows.
Placement to_placement(nb::handle device);

/// For what lives on one device. `auto` and splits give the CPU.
Device to_device(nb::handle device);

/// Whether `device` leaves work on `gpu`, a CUDA device that holds all of its arrays, with nothing
/// to report that needs a wait.
bool may_queue_on(nb::handle device, Device gpu);

}  // namespace twinbit::python
