// The arithmetic of one element, for the host and for CUDA.
#pragma once

#include <cmath>
#include <limits>

#include "core/portable.h"
#include "twinbit/shape.h"

namespace twinbit::detail {

/// 0x7fc00000 and 0x7ff8000000000000.
template <class T>
inline constexpr T kOneNan = std::numeric_limits<T>::quiet_NaN();

template <class T>
TWINBIT_PORTABLE T with_one_nan(T value) {
  if constexpr (std::is_floating_point_v<T>) return std::isnan(value) ? kOneNan<T> : value;
  return value;
}

/// int32 is added as uint32, which wraps.
template <class T>
TWINBIT_PORTABLE T sum_of(T a, T b) {
  return with_one_nan<T>(a + b);
}

/// Calls `visit` with a value of the type that elements of `type` are worked in.
template <class Visit>
void with_element_type(Type type, const Visit& visit) {
  if (type == Type::float32) return visit(float{});
  if (type == Type::float64) return visit(double{});
  visit(uint32_t{});
}

}  // namespace twinbit::detail
