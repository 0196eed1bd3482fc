// Python's arguments as the options of blur and resize, but for the layout.
#pragma once

#include <nanobind/nanobind.h>

#include <string_view>

#include "twinbit/image.h"

namespace twinbit::python {

namespace nb = nanobind;

BlurOptions to_blur_options(nb::handle radius, nb::handle sigma, std::string_view border,
                            std::string_view rounding, std::string_view alpha);

ResizeOptions to_resize_options(nb::handle size, nb::handle filter, nb::handle width,
                                nb::handle height, nb::handle depth, nb::handle scale,
                                nb::handle fit, nb::handle short_side, nb::handle crop,
                                std::string_view alpha);

}  // namespace twinbit::python
