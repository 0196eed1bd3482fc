// Views that the ocean's kernels need of the caller's memory.
#pragma once

#include "core/borrowed.h"
#include "core/strided.h"

namespace twinbit::detail {

/// float64 (N, C), not empty, as the (N, C, 2) words that an `In<Long>` takes.
inline AnyView words_of_doubles(const AnyView& doubles) {
  return viewed_as(doubles, Type::uint32, doubles.shape().with_axis(2, 2),
                   {doubles.strides()[0] * 2, doubles.strides()[1] * 2, 1});
}

}  // namespace twinbit::detail
