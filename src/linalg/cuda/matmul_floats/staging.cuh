// What the kernels share: copies to shared memory that run behind the arithmetic, and launching.
#pragma once

#include <bit>
#include <limits>

#include "backends/cuda/launch.cuh"
#include "linalg/cuda/matmul_floats/kernels.h"
#include "linalg/element_math.h"

namespace twinbit::detail::cuda_floats {

inline constexpr int kVectorBytes = 16;

template <class T>
inline constexpr int kLanes = kVectorBytes / sizeof(T);

template <class T>
struct alignas(kVectorBytes) Vector {
  T lanes[kLanes<T>];
};

template <class T>
__device__ Vector<T> vector_at(const T* place) {
  return *reinterpret_cast<const Vector<T>*>(place);
}

/// As an intrinsic, for the compiler splits a plain store to share its parts with scalar code.
template <class T>
__device__ void store_vector(T* global, const Vector<T>& vector) {
  __stwb(reinterpret_cast<uint4*>(global), std::bit_cast<uint4>(vector));
}

/// Whether lines that start at `first`, `line_step` apart, are made of aligned vectors.
template <class T>
__device__ bool has_vectors(const T* first, int64_t line_step, int64_t step, int length) {
  return step == 1 && reinterpret_cast<uintptr_t>(first) % kVectorBytes == 0 &&
         line_step % kLanes<T> == 0 && length % kLanes<T> == 0;
}

/// How much of a piece of `size` is inside, where `left` remains.
__device__ inline int inside(int64_t left, int size) {
  return left < size ? static_cast<int>(left) : size;
}

template <class T>
__device__ T* shared_memory() {
  extern __shared__ __align__(kVectorBytes) std::byte bytes[];
  return reinterpret_cast<T*>(bytes);
}

/// Starts to copy an element or a vector, if `wanted`. Cards before sm_80 copy it at once.
template <class Piece, class T>
__device__ void start_copy(T* shared, const T* global, bool wanted) {
#if __CUDA_ARCH__ >= 800
  const auto to = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  if constexpr (sizeof(Piece) == kVectorBytes) {
    asm volatile(
        "{.reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.cg.shared.global.L2::128B [%0], [%1], "
        "16;}" ::"r"(to),
        "l"(global), "r"(int{wanted}));
  } else {
    asm volatile(
        "{.reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.ca.shared.global.L2::128B [%0], [%1], "
        "%3;}" ::"r"(to),
        "l"(global), "r"(int{wanted}), "n"(sizeof(Piece)));
  }
#else
  if (wanted) *reinterpret_cast<Piece*>(shared) = *reinterpret_cast<const Piece*>(global);
#endif
}

/// The copies that this thread has started since the last call become a group.
__device__ inline void close_copy_group() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

/// A barrier that whole warps may reach by different branches, which `__syncthreads` forbids.
__device__ inline void meet_block() {
  asm volatile("barrier.sync 0;" ::: "memory");
}

/// Waits for all but this thread's last `kPending` groups.
template <int kPending>
__device__ void await_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(kPending) : "memory");
#endif
}

/// The piece of a product that a block computes.
struct Corner {
  int64_t batch;
  int64_t row;
  int64_t column;
};

struct Grid {
  Grid(int64_t batches, int64_t tiles_down, int64_t tiles_across)
      : down(static_cast<unsigned>(tiles_down)),
        across(static_cast<unsigned>(tiles_across)),
        blocks(batches * tiles_down * tiles_across) {}
  Grid(const MatmulJob& job, int rows, int columns)
      : Grid(job.batches, divide_up(job.m, rows), divide_up(job.n, columns)) {}

  /// Blocks go down bands of a few tiles, so that those which run together share operands in L2.
  __device__ Corner corner(int rows, int columns) const {
    constexpr unsigned kBand = 16;
    const unsigned tile = blockIdx.x % (down * across);
    const unsigned top = tile / across / kBand * kBand;
    const unsigned height = min(kBand, down - top);
    const unsigned in_band = tile - top * across;
    return {blockIdx.x / (down * across), int64_t{top + in_band % height} * rows,
            int64_t{in_band / height} * columns};
  }

  unsigned down;
  unsigned across;
  int64_t blocks;
};

template <class... Arguments>
void launch_blocks(void (*kernel)(Arguments...), int64_t blocks, int threads, int shared_bytes,
                   cudaStream_t stream, Arguments... arguments) {
  constexpr int kAllowedUnasked = 48 << 10;
  if (blocks > std::numeric_limits<int>::max())
    throw Error(ErrorKind::invalid_argument, "matmul: the product is too large for one launch");
  if (shared_bytes > kAllowedUnasked) {
    check_cuda(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes),
        "asking for shared memory");
  }
  kernel<<<static_cast<unsigned>(blocks), threads, shared_bytes, stream>>>(arguments...);
  check_cuda(cudaGetLastError(), "a launch");
}

}  // namespace twinbit::detail::cuda_floats
