#pragma once

#include "twinbit/array.h"

namespace twinbit::detail::render {

/// A square of bytes that repeats, with four kinds of noise: the shapes of clouds, their billows,
/// the lace of foam, and its patches.
Array<uint8_t> noise_picture();

}  // namespace twinbit::detail::render
