#pragma once

#include "render/records.h"
#include "twinbit/array.h"
#include "twinbit/camera.h"

namespace twinbit::detail::render {

struct Atmosphere {
  Lighting light;
  /// The clear sky, as halves (rows, columns, 4). A row's sine of elevation is the square of its
  /// share of the way down. A column's share of the way is the sine of half its angle from the sun.
  Array<uint16_t> sky;
};

/// Throws if a number of the sun is out of its range.
Atmosphere atmosphere_under(const Sun& sun);

}  // namespace twinbit::detail::render
