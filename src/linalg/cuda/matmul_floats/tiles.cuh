// The tiled product. A block keeps a tile of sums in registers from the first term to the last, so
// each is the definition's chain. Slabs of both operands pass through a ring in shared memory, and
// a step's operands are read from there while the step before it is multiplied. K is padded at its
// start, where 0 x 0 leaves a sum at +0; at its end that would turn a -0 into +0.
//
// A `Core` is a thread's share of a warp's arithmetic: plain fma, or the tensor cores.
#pragma once

#include "linalg/cuda/matmul_floats/slab_loader.cuh"

namespace twinbit::detail::cuda_floats {

/// The work of a block. `kBlocks` of them should fit in a multiprocessor's registers.
template <class ThreadCore, Slabs kSlabOrder, int kWarpsDown, int kWarpsAcross, int kSlabDepth,
          int kRingStages, int kBlocks>
struct Tile {
  using Core = ThreadCore;
  static constexpr Slabs kSlabs = kSlabOrder;
  static constexpr int kDepth = kSlabDepth;
  static constexpr int kStages = kRingStages;
  static constexpr int kLeastBlocks = kBlocks;
  static constexpr int kRows = kWarpsDown * Core::kWarpRows;
  static constexpr int kColumns = kWarpsAcross * Core::kWarpColumns;
  static constexpr int kThreads = kWarpsDown * kWarpsAcross * kWarp;
  static constexpr int kSlabOfA = slab_size(kSlabs, kRows, kDepth);
  static constexpr int kStage = kSlabOfA + slab_size(kSlabs, kColumns, kDepth);
  static constexpr int kSharedBytes = kStages * kStage * sizeof(typename Core::Element);

  static __device__ int first_row(int warp) { return warp / kWarpsAcross * Core::kWarpRows; }
  static __device__ int first_column(int warp) { return warp % kWarpsAcross * Core::kWarpColumns; }
};

/// Where in a slab a thread's first operand is. The shuffle hides where that came from, or the
/// compiler computes it anew in every trip of the main loop.
__device__ inline int kept_offset(Steps steps, int warp_place, Steps own) {
  const int offset = own.term * steps.term + (warp_place + own.place) * steps.place;
  return __shfl_sync(kAllLanes, offset, threadIdx.x % kWarp);
}

/// A thread's part of c.
template <class T>
struct Target {
  T* first;  ///< The place of its first sum.
  int rows;  ///< That the tile has from there on.
  int columns;
};

template <class Core, class T>
__device__ void store_vectors(const Core& core, const MatrixBatch& c, const Target<T>& target) {
#pragma unroll
  for (int row = 0; row < Core::kRows; ++row) {
    T* line = target.first + Core::row_offset(row) * c.row_step;
    const int columns = Core::row_offset(row) < target.rows ? target.columns : 0;
#pragma unroll
    for (int column = 0; column < Core::kColumns; column += kLanes<T>) {
      Vector<T> sums;
#pragma unroll
      for (int lane = 0; lane < kLanes<T>; ++lane)
        sums.lanes[lane] = with_one_nan(core.sums[row][column + lane]);
      const int offset = Core::column_offset(column);
      if (offset < columns) store_vector(line + offset, sums);
    }
  }
}

template <class Core, class T>
__device__ void store_elements(const Core& core, const MatrixBatch& c, const Target<T>& target) {
#pragma unroll
  for (int row = 0; row < Core::kRows; ++row) {
    if (Core::row_offset(row) >= target.rows) return;
    T* line = target.first + Core::row_offset(row) * c.row_step;
#pragma unroll
    for (int column = 0; column < Core::kColumns; ++column) {
      const int offset = Core::column_offset(column);
      if (offset < target.columns)
        line[offset * c.column_step] = with_one_nan(core.sums[row][column]);
    }
  }
}

template <class Shape>
__global__ void __launch_bounds__(Shape::kThreads, Shape::kLeastBlocks)
    multiply_tiles(const __grid_constant__ MatmulJob job, const Grid grid) {
  using Core = typename Shape::Core;
  using T = typename Core::Element;
  constexpr int kDepth = Shape::kDepth;
  constexpr int kStages = Shape::kStages;
  // A burst of copies stalls a warp, so those of b come half a slab later. Packed ones are few.
  constexpr bool kSpreadsCopies = Shape::kSlabs != Slabs::as_packed;
  static_assert(kDepth % (4 * Core::kTerms) == 0);

  const Corner corner = grid.corner(Shape::kRows, Shape::kColumns);
  const int rows = inside(job.m - corner.row, Shape::kRows);
  const int columns = inside(job.n - corner.column, Shape::kColumns);
  const int zeros = static_cast<int>(-job.k & (kDepth - 1));
  const int64_t slabs = (job.k + zeros) / kDepth;
  SlabLoader<T, Shape::kSlabs, Shape::kRows, kDepth, Shape::kThreads> a(
      job.a.at<const T>(corner.batch, corner.row, 0), job.a.column_step, job.a.row_step, rows,
      zeros);
  SlabLoader<T, Shape::kSlabs, Shape::kColumns, kDepth, Shape::kThreads> b(
      job.b.at<const T>(corner.batch, 0, corner.column), job.b.row_step, job.b.column_step, columns,
      zeros);

  T* const ring = shared_memory<T>();
  const auto start_a = [&](int stage, bool exists) { a.start_next(ring + stage, exists); };
  const auto start_b = [&](int stage, bool exists) {
    b.start_next(ring + stage + Shape::kSlabOfA, exists);
    close_copy_group();
  };
  a.start_first(ring, zeros);
  b.start_first(ring + Shape::kSlabOfA, zeros);
  close_copy_group();
#pragma unroll 1
  for (int slab = 1; slab < kStages - 1; ++slab) {
    start_a(slab * Shape::kStage, slab < slabs);
    start_b(slab * Shape::kStage, slab < slabs);
  }

  const int warp = threadIdx.x / kWarp;
  const int lane = threadIdx.x % kWarp;
  const int warp_row = Shape::first_row(warp);
  const int warp_column = Shape::first_column(warp);
  const T* const own_a = ring + kept_offset(a.steps(), warp_row, Core::first_of_a(lane));
  const T* const own_b =
      ring + Shape::kSlabOfA + kept_offset(b.steps(), warp_column, Core::first_of_b(lane));
  int reading = 0;
  int writing = (kStages - 1) * Shape::kStage;
  const auto operands = [&](int term) {
    return Core::read(own_a + reading + term * a.steps().term, a.steps().place,
                      own_b + reading + term * b.steps().term, b.steps().place);
  };

  Core core;
  await_copies<kStages - 2>();
  __syncthreads();
  auto even = operands(0);
  // A trip multiplies one slab, and starts to copy the one that is kStages - 1 further on.
#pragma unroll 1
  for (int64_t ahead = slabs - kStages; ahead > -kStages; --ahead) {
    start_a(writing, ahead >= 0);
    if (!kSpreadsCopies) start_b(writing, ahead >= 0);
    constexpr int kLastPair = kDepth - 2 * Core::kTerms;
#pragma unroll
    for (int term = 0; term < kLastPair; term += 2 * Core::kTerms) {
      const auto odd = operands(term + Core::kTerms);
      core.multiply(even);
      even = operands(term + 2 * Core::kTerms);
      core.multiply(odd);
      if (kSpreadsCopies && term + 2 * Core::kTerms == kDepth / 2) start_b(writing, ahead >= 0);
    }
    const auto last = operands(kLastPair + Core::kTerms);
    core.multiply(even);
    await_copies<kStages - 2>();
    __syncthreads();
    writing = reading;
    reading = reading == (kStages - 1) * Shape::kStage ? 0 : reading + Shape::kStage;
    even = operands(0);
    core.multiply(last);
  }

  const int row = warp_row + Core::first_row(lane);
  const int column = warp_column + Core::first_column(lane);
  T* const tile = job.c.at<T>(corner.batch, corner.row, corner.column);
  const Target<T> target = {tile + row * job.c.row_step + column * job.c.column_step, rows - row,
                            columns - column};
  if (has_vectors(tile, job.c.row_step, job.c.column_step, columns)) {
    store_vectors(core, job.c, target);
  } else {
    store_elements(core, job.c, target);
  }
}

template <class Shape>
void launch_tiles(cudaStream_t stream, const MatmulJob& job) {
  const Grid grid(job, Shape::kRows, Shape::kColumns);
  launch_blocks(multiply_tiles<Shape>, grid.blocks, Shape::kThreads, Shape::kSharedBytes, stream,
                job, grid);
}

template <class Shape>
constexpr Kernel tile_kernel(std::string_view name, Cycles cycles) {
  return {name,          Shape::kRows,        Shape::kColumns,
          Shape::kDepth, Shape::kSharedBytes, Shape::kSlabs == Slabs::as_packed,
          cycles,        launch_tiles<Shape>};
}

}  // namespace twinbit::detail::cuda_floats
