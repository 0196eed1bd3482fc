// `WeightedSum` in 32-bit integers, which a GPU multiplies several times as fast.
#pragma once

#include "image/sample_math.h"

namespace twinbit::detail {

/// The weights' magnitudes add up to less than 2, so a sum over bytes fits. Wider samples are
/// summed a byte at a time.
template <class T>
struct NarrowIntegerSum {
  // In a 2D array, nvcc 13.0 keeps a nonzero initialiser only in the first row. So `result` adds
  // the half that rounds.
  int32_t high = 0;
  int32_t low = 0;

  __device__ void add(int32_t weight, int32_t sample) {
    if constexpr (sizeof(T) > 1) high += weight * (sample >> 8);
    low += weight * (sizeof(T) > 1 ? sample & 0xff : sample);
  }

  __device__ T result() const {
    constexpr int32_t kLeast = std::numeric_limits<T>::min();
    constexpr int32_t kMost = std::numeric_limits<T>::max();
    const int32_t rounded = high + ((low + (1 << (kWeightBits - 1))) >> 8);
    return static_cast<T>(min(max(rounded >> (kWeightBits - 8), kLeast), kMost));
  }
};

template <class T>
using NarrowSum =
    std::conditional_t<std::is_floating_point_v<T>, WeightedSum<T>, NarrowIntegerSum<T>>;

}  // namespace twinbit::detail
