// A thread's sums by the float64 tensor cores: a step adds four terms to each. NVIDIA does not
// promise their order, so `has_exact_tensor_cores` tries it on each card.
#pragma once

#include "linalg/cuda/matmul_floats/slab_loader.cuh"

namespace twinbit::detail::cuda_floats {

/// A warp's sums are squares of 8 x 8, and a thread has two neighbours in a row of each.
template <int kSquaresDown, int kSquaresAcross>
struct TensorCore {
  using Element = double;
  static constexpr int kSide = 8;
  static constexpr int kRows = kSquaresDown;
  static constexpr int kColumns = 2 * kSquaresAcross;
  static constexpr int kWarpRows = kSide * kSquaresDown;
  static constexpr int kWarpColumns = kSide * kSquaresAcross;
  static constexpr int kTerms = 4;

  struct Operands {
    double a[kSquaresDown];
    double b[kSquaresAcross];
  };

  static __device__ int first_row(int lane) { return lane / 4; }
  static __device__ int first_column(int lane) { return lane % 4 * 2; }
  static __device__ Steps first_of_a(int lane) { return {lane % 4, lane / 4}; }
  static __device__ Steps first_of_b(int lane) { return first_of_a(lane); }
  static constexpr int row_offset(int row) { return row * kSide; }
  static constexpr int column_offset(int column) { return column / 2 * kSide + column % 2; }

  static __device__ Operands read(const double* a, int step_of_a, const double* b, int step_of_b) {
    Operands operands;
#pragma unroll
    for (int down = 0; down < kSquaresDown; ++down) operands.a[down] = a[down * kSide * step_of_a];
#pragma unroll
    for (int across = 0; across < kSquaresAcross; ++across)
      operands.b[across] = b[across * kSide * step_of_b];
    return operands;
  }

  __device__ void multiply(const Operands& operands) {
#pragma unroll
    for (int down = 0; down < kSquaresDown; down += 2) {
#pragma unroll
      for (int across = 0; across < kSquaresAcross; ++across) {
        add_terms(&operands.a[down], operands.b[across], &sums[down][2 * across],
                  &sums[down + 1][2 * across]);
      }
    }
  }

  double sums[kRows][kColumns] = {};

 private:
  // Two squares at once: sm_90 has half its rate with one. Code for cards before sm_80 adds
  // nothing, and so fails the check.
  static __device__ void add_terms(const double* a, double b, double* upper, double* lower) {
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
        : "d"(a[0]), "d"(a[1]), "d"(b));
#elif __CUDA_ARCH__ >= 800
#pragma unroll
    for (int square = 0; square < 2; ++square) {
      double* pair = square == 0 ? upper : lower;
      asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
          : "+d"(pair[0]), "+d"(pair[1])
          : "d"(a[square]), "d"(b));
    }
#endif
  }
};

}  // namespace twinbit::detail::cuda_floats
