// A group fills one tile. Each thread adds some curves to shared memory, where the order of integer
// sums does not matter. Then each runs down a column, so a warp stores a row of pixels at a time.
#include "backends/cuda/cuda_queue.h"
#include "glyphs/paths.h"

namespace twinbit::detail {
namespace {

using namespace glyphs;

struct Canvas {
  __device__ void add_to_cell(int column, int row, int area) const {
    if (area != 0) atomicAdd(&cells[row * columns + column], static_cast<uint32_t>(area));
  }

#define GLYPH_FUNCTION __device__ __forceinline__
#include "glyphs/edges-inl.h"

  int columns;
  int rows;
  uint32_t* cells;
};

template <int kSampleBits>
__device__ void write_column(const TileJob& job, const Tile& tile, const uint32_t* cells) {
  constexpr int kSide = 1 << kSampleBits;
  constexpr int kBits = kAreaBits + 2 * kSampleBits;
  uint32_t sums[kSide] = {};
  cells += threadIdx.x * kSide;
  for (int y = tile.y; y < min(tile.y + tile.height, job.end_row); ++y) {
    uint32_t area = 0;
    for (int row = 0; row < kSide; ++row, cells += tile.width * kSide) {
      for (int each = 0; each < kSide; ++each) {
        sums[each] += cells[each];
        area += min(min(sums[each], 0U - sums[each]), 1U << kAreaBits);
      }
    }
    if (y < job.first_row) continue;
    job.coverage[(y - job.first_row) * job.width + tile.x + threadIdx.x] =
        (255 * area + (1U << (kBits - 1))) >> kBits;
  }
}

__global__ void __launch_bounds__(kGlyphThreads) fill_tiles(TileJob job) {
  __shared__ uint32_t cells[kMostCells];
  const Tile tile = job.tiles[blockIdx.x];
  Canvas canvas{tile.width << tile.sample_bits, tile.height << tile.sample_bits, cells};
  for (int cell = threadIdx.x; cell < canvas.columns * (canvas.rows + 1); cell += kGlyphThreads)
    cells[cell] = 0;
  __syncthreads();
  for (int entry = threadIdx.x; entry < tile.entries; entry += kGlyphThreads)
    canvas.add_curve(job.curves[job.entries[tile.first_entry + entry]], tile);
  __syncthreads();
  if (threadIdx.x >= tile.width) return;
  if (tile.sample_bits == 0) return write_column<0>(job, tile, cells);
  write_column<kOverlapSampleBits>(job, tile, cells);
}

}  // namespace

void rasterize_cuda(Queue& queue, const TileJob& job) {
  static_assert(kMostTileSide <= kGlyphThreads);
  TileJob copied = job;
  void* arguments[] = {&copied};
  check_cuda(cudaLaunchKernel(reinterpret_cast<const void*>(fill_tiles), job.tile_count,
                              kGlyphThreads, arguments, 0, as_cuda(queue).stream()),
             "a launch");
}

}  // namespace twinbit::detail
