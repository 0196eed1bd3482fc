// A thread's sums by plain fma: a step adds one term to each.
#pragma once

#include "linalg/cuda/matmul_floats/slab_loader.cuh"

namespace twinbit::detail::cuda_floats {

/// A warp is 4 x 8 threads. A thread's rows, and its columns, come in vectors that alternate with
/// the other threads', so that a warp reads a run of shared memory.
template <class T, int kRowCount, int kColumnCount>
struct FmaCore {
  using Element = T;
  static constexpr int kRows = kRowCount;
  static constexpr int kColumns = kColumnCount;
  static constexpr int kWarpRows = 4 * kRows;
  static constexpr int kWarpColumns = 8 * kColumns;
  static constexpr int kTerms = 1;

  struct Operands {
    Vector<T> a[kRows / kLanes<T>];
    Vector<T> b[kColumns / kLanes<T>];
  };

  // Four neighbouring lanes form a square: reads that pairs of them share take half the time.
  static __device__ int first_row(int lane) { return (lane / 2 % 2 + lane / 16 * 2) * kLanes<T>; }
  static __device__ int first_column(int lane) { return (lane % 2 + lane / 4 % 4 * 2) * kLanes<T>; }
  static __device__ Steps first_of_a(int lane) { return {0, first_row(lane)}; }
  static __device__ Steps first_of_b(int lane) { return {0, first_column(lane)}; }
  static constexpr int row_offset(int row) {
    return row / kLanes<T> * 4 * kLanes<T> + row % kLanes<T>;
  }
  static constexpr int column_offset(int column) {
    return column / kLanes<T> * 8 * kLanes<T> + column % kLanes<T>;
  }

  static __device__ Operands read(const T* a, int /*step_of_a*/, const T* b, int /*step_of_b*/) {
    Operands operands;
#pragma unroll
    for (int row = 0; row < kRows; row += kLanes<T>)
      operands.a[row / kLanes<T>] = vector_at(a + row_offset(row));
#pragma unroll
    for (int column = 0; column < kColumns; column += kLanes<T>)
      operands.b[column / kLanes<T>] = vector_at(b + column_offset(column));
    return operands;
  }

  /// Back and forth, so that every fma finds an operand of the one before in the reuse cache.
  /// Orders that look alike differ by up to 8%, through the banks of the registers that they get.
  __device__ void multiply(const Operands& operands) {
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      const T b = operands.b[column / kLanes<T>].lanes[column % kLanes<T>];
#pragma unroll
      for (int turn = 0; turn < kRows; ++turn) {
        const int row = column % 2 == 0 ? turn : kRows - 1 - turn;
        sums[row][column] =
            fma(operands.a[row / kLanes<T>].lanes[row % kLanes<T>], b, sums[row][column]);
      }
    }
  }

  T sums[kRows][kColumns] = {};
};

}  // namespace twinbit::detail::cuda_floats
