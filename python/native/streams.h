// The CUDA streams of PyTorch and CuPy, as Twinbit's.
#pragma once

#include <nanobind/nanobind.h>

#include "twinbit/device.h"

namespace twinbit::python {

namespace nb = nanobind;

/// The stream whose cudaStream_t is `handle`. It is kept for later calls, with its working memory
/// and its tables, since letting go of a stream waits for it. `owner` is the Python object that
/// destroys the stream when it dies, or None.
Stream foreign_stream(Device device, uintptr_t handle, nb::handle owner);

/// Waits for all that is queued on `stream`, or for Ctrl-C. For use within `without_gil`.
void wait_unless_interrupted(const Stream& stream);

}  // namespace twinbit::python
