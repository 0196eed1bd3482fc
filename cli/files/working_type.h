// Carries arrays of any type to the four types that images have, and back.
// The arrays are in host memory or in files.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

/// Gives a new packed array for a result.
using MakeArray = std::function<AnyView(Type, const Shape&)>;

bool is_image_type(Type type);

/// An array of another type, in an image type. Integers take the first of uint8, int16, uint16 and
/// float32 that holds them all exactly, or only float32 if `as_floats`. float64 takes float32, with
/// a warning if that rounds. Throws if no type holds the values.
AnyView to_working_type(const AnyView& array, bool as_floats, const MakeArray& make_array,
                        std::vector<std::string>& warnings);

/// To an integer type, values are rounded half up and saturate.
AnyView cast(const AnyView& array, Type type, const MakeArray& make_array);
/// The same, into host memory.
AnyArray cast(const AnyView& array, Type type);

}  // namespace twinbit::cli
