// NumPy's arrays, through its C API, which only numpy_arrays.cc sees.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "twinbit/array.h"

namespace twinbit::python {

namespace nb = nanobind;

void load_numpy();

/// A view of a plain `numpy.ndarray`, which the caller keeps alive. There is none of any other
/// object, nor of an array that is byte-swapped, unaligned, or of a type that Twinbit lacks.
std::optional<AnyView> view_of_numpy(nb::handle object);

/// `numpy.empty`.
nb::object empty_numpy(Type type, const Shape& shape);

/// As NumPy's own operations return it. Anything but a NumPy array passes unchanged.
nb::object scalar_if_no_axes(nb::object array);

/// A NumPy array that shares a host view's buffer and keeps it alive. A view that is on a GPU is
/// copied, with no wait for work that is queued.
nb::object to_numpy(const AnyView& view);

}  // namespace twinbit::python
