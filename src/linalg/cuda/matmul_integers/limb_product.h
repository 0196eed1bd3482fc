// A product as the tensor cores take it. An int32 is four signed bytes, its limbs, of weights 1 to
// 2^24, and an int8 is one. Each limb of an operand is a plane of bytes that lies along K. Pairs of
// planes whose weight is 2^32 or more cannot show in a sum that wraps, which leaves ten at most.
#pragma once

#include "linalg/cuda/matmul_integers/splits.h"

namespace twinbit::detail::cuda_integers {

/// Planes and their rows start on multiples of this, and zeros fill each row up to one.
inline constexpr int kPlaneAlignment = 16;

struct Planes {
  TWINBIT_PORTABLE int index_of(int batch, int limb) const { return batch * per_batch + limb; }

  int8_t* first;
  int64_t row_step;
  int64_t plane_step;
  int count;
  int per_batch;  ///< 0 for an operand that repeats.
};

struct LimbProduct {
  MatmulJob job;  ///< Its sizes fit an int.
  Planes a;
  Planes b;             ///< Transposed.
  uint32_t* used_bits;  ///< On the device: the OR of a's limbs, then of b's. Null for int8.
  Splits splits;
};

/// Writes the planes of each operand that is not its own, and `used_bits`.
void pack_limbs(CudaQueue& queue, const LimbProduct& product);

/// These choose the splits. `product.splits.adds` says whether the result already holds sums.
void multiply_by_warps(CudaQueue& queue, LimbProduct product);
void multiply_by_warpgroups(CudaQueue& queue, LimbProduct product);

}  // namespace twinbit::detail::cuda_integers
