// Carries arrays of any type to the four types that images have, and back. All is in host memory.
#pragma once

#include <string>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

bool is_image_type(Type type);

/// An array of another type, in an image type. Integers take the first of uint8, int16, uint16 and
/// float32 that holds them all exactly, or only float32 if `as_floats`. float64 takes float32, with
/// a warning if that rounds. Throws if no type holds the values.
AnyArray to_working_type(const AnyArray& array, bool as_floats, std::vector<std::string>& warnings);

/// To an integer type, values are rounded half up and saturate.
AnyArray cast(const AnyArray& array, Type type);

}  // namespace twinbit::cli
