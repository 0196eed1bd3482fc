// The tiles of plain fma. The large ones are fastest, and the small ones fill a card with less.
#include "linalg/cuda/matmul_floats/fma_core.cuh"
#include "linalg/cuda/matmul_floats/tiles.cuh"

namespace twinbit::detail::cuda_floats {

std::span<const Kernel> fma_tile_kernels(Type type) {
  static constexpr Kernel kFloats[] = {
      tile_kernel<Tile<FmaCore<float, 8, 16>, Slabs::as_packed, 4, 2, 8, 4, 1>>("packed 128x256",
                                                                                {307, 307, 11000}),
      tile_kernel<Tile<FmaCore<float, 8, 8>, Slabs::as_packed, 4, 2, 16, 3, 2>>("packed 128x128",
                                                                                {158, 170, 4200}),
      tile_kernel<Tile<FmaCore<float, 8, 8>, Slabs::by_terms, 2, 2, 16, 4, 3>>("fma 64x128",
                                                                               {88, 103, 2500}),
      tile_kernel<Tile<FmaCore<float, 4, 4>, Slabs::by_terms, 2, 2, 32, 4, 4>>("fma 32x64",
                                                                               {29, 35, 700}),
      tile_kernel<Tile<FmaCore<float, 4, 4>, Slabs::by_terms, 2, 1, 16, 6, 8>>("fma 32x32",
                                                                               {16, 38, 380}),
  };
  static constexpr Kernel kDoubles[] = {
      tile_kernel<Tile<FmaCore<double, 4, 4>, Slabs::by_terms, 4, 2, 16, 3, 2>>("fma 64x64",
                                                                                {110, 120, 2200}),
  };
  if (type == Type::float32) return kFloats;
  return kDoubles;
}

}  // namespace twinbit::detail::cuda_floats
