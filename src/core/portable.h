// Small pieces that both the host and CUDA compile.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define TWINBIT_PORTABLE __host__ __device__ __forceinline__
#else
#define TWINBIT_PORTABLE inline
#endif

namespace twinbit::detail {

/// The indices [begin, end).
struct Range {
  int64_t begin = 0;
  int64_t end = 0;

  TWINBIT_PORTABLE constexpr int64_t size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

/// For a count that is not negative.
TWINBIT_PORTABLE constexpr int64_t divide_up(int64_t count, int64_t step) {
  return (count + step - 1) / step;
}

TWINBIT_PORTABLE constexpr int64_t round_up(int64_t count, int64_t step) {
  return divide_up(count, step) * step;
}

}  // namespace twinbit::detail
