// What the tensor-core kernels share: the order of limbs and of tiles, and the storing of sums.
#pragma once

#include "linalg/cuda/matmul_integers/launch.cuh"
#include "linalg/cuda/matmul_integers/limb_product.h"

namespace twinbit::detail::cuda_integers {

/// The pairs of limbs that the data needs. A rank holds the pairs of one weight, 2^(8 rank).
/// Kernels take the ranks from the top, and shift their sums by a limb between them, as in Horner's
/// rule.
class LimbPairs {
 public:
  __device__ explicit LimbPairs(const uint32_t* used_bits)
      : top_a_(used_bits ? top_limb(used_bits[0]) : 0),
        top_b_(used_bits ? top_limb(used_bits[1]) : 0) {}

  __device__ int top_rank() const { return min(top_a_ + top_b_, 3); }

  /// These are limbs of a. That of b is the rank less a's.
  __device__ int first_limb(int rank) const { return max(rank - top_b_, 0); }
  __device__ int last_limb(int rank) const { return min(rank, top_a_); }

  __device__ int count(int rank) const { return last_limb(rank) - first_limb(rank) + 1; }

 private:
  __device__ static int top_limb(uint32_t bits) { return 3 - __clz(bits | 1) / 8; }

  int top_a_;
  int top_b_;
};

struct TilePlace {
  int batch;
  int top;
  int left;
};

/// Tiles go down bands of a few rows, so that those in flight share their operands in the cache.
template <int Rows, int Columns>
class TileOrder {
 public:
  explicit TileOrder(const MatmulJob& job)
      : down_(divide_up(job.m, Rows)),
        across_(divide_up(job.n, Columns)),
        count_(job.batches * down_ * across_) {}

  TWINBIT_PORTABLE int64_t count() const { return count_; }

  __device__ TilePlace operator[](unsigned index) const {
    constexpr unsigned kBand = 2048 / Rows;
    const unsigned in_matrix = index % (down_ * across_);
    const unsigned band_top = in_matrix / (kBand * across_) * kBand;
    const unsigned in_band = in_matrix % (kBand * across_);
    const unsigned height = min(kBand, down_ - band_top);
    return {static_cast<int>(index / (down_ * across_)),
            static_cast<int>((band_top + in_band % height) * Rows),
            static_cast<int>(in_band / height * Columns)};
  }

 private:
  unsigned down_;
  unsigned across_;
  int64_t count_;
};

/// A warp's sums pass through shared memory, so that they are stored as whole lines of the cache.
class alignas(16) Slab {
 public:
  static constexpr int kRows = 16;
  static constexpr int kColumns = 32;
  static constexpr int kSums = kRows * kColumns / kWarp;  ///< In a thread.

  /// From four fragments of 16 x 8, side by side.
  __device__ void fill(const uint32_t* sums) {
    const int lane = threadIdx.x % kWarp;
    __syncwarp();
#pragma unroll
    for (int pair = 0; pair < kSums / 2; ++pair) {
      *reinterpret_cast<uint2*>(&at_[lane / 4 + pair % 2 * 8][pair / 2 * 8 + lane % 4 * 2]) = {
          sums[2 * pair], sums[2 * pair + 1]};
    }
    __syncwarp();
  }

  __device__ void store(const LimbProduct& product, int batch, int top, int left) const {
    const MatrixBatch& c = product.job.c;
    const int lane = threadIdx.x % kWarp;
    const int rows = min(static_cast<int>(product.job.m) - top, kRows);
    const int columns = static_cast<int>(product.job.n) - left;
    uint32_t* corner = c.at<uint32_t>(batch, top, left);
    if (rows == kRows && columns >= kColumns && c.column_step == 1 && c.row_step % 4 == 0 &&
        reinterpret_cast<uintptr_t>(corner) % sizeof(uint4) == 0 && !product.splits.adds) {
      corner += lane / 8 * c.row_step + lane % 8 * 4;
#pragma unroll
      for (int row = 0; row < kRows; row += 4) {
        *reinterpret_cast<uint4*>(corner + row * c.row_step) =
            *reinterpret_cast<const uint4*>(&at_[row + lane / 8][lane % 8 * 4]);
      }
    } else if (lane < columns) {
      corner += lane * c.column_step;
#pragma unroll 4
      for (int row = 0; row < rows; ++row, corner += c.row_step)
        put(corner, at_[row][lane], product.splits.adds);
    }
  }

 private:
  uint32_t at_[kRows][kColumns + 8];  // The gap spreads a fragment's rows over the banks.
};

__device__ inline uint32_t shared_address(const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

}  // namespace twinbit::detail::cuda_integers
