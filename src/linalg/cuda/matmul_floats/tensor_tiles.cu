// The tiles of the float64 tensor cores.
#include "linalg/cuda/matmul_floats/tensor_core.cuh"
#include "linalg/cuda/matmul_floats/tiles.cuh"

namespace twinbit::detail::cuda_floats {

std::span<const Kernel> tensor_tile_kernels() {
  static constexpr Kernel kKernels[] = {
      tile_kernel<Tile<TensorCore<8, 4>, Slabs::as_they_lie, 2, 4, 16, 4, 1>>("tensor 128x128",
                                                                              {140, 140, 11000}),
      tile_kernel<Tile<TensorCore<4, 4>, Slabs::as_they_lie, 2, 2, 16, 3, 3>>("tensor 64x64",
                                                                              {40, 50, 2200}),
      tile_kernel<Tile<TensorCore<2, 2>, Slabs::as_they_lie, 2, 2, 32, 4, 3>>("tensor 32x32",
                                                                              {18, 22, 700}),
  };
  return kKernels;
}

}  // namespace twinbit::detail::cuda_floats
