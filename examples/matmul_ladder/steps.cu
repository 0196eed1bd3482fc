// Five ways to one product. Every entry is the same chain in each: sum = fma(a, b, sum), k
// ascending.
#include <algorithm>
#include <array>

#include "steps.h"

namespace {

// 1. A thread for each entry. Neighbours take rows of A that lie far apart, and each of their loads
// fetches 32 bytes to use 8.
__global__ void naive(Product p) {
  const int row = blockIdx.x * 32 + threadIdx.x, column = blockIdx.y * 32 + threadIdx.y;
  double sum = 0;
  for (int k = 0; k < p.n; ++k) sum = fma(p.a[row * p.n + k], p.b[k * p.n + column], sum);
  p.c[row * p.n + column] = sum;
}

// 2. The same with x and y exchanged. A warp now shares one number of A, and reads a run of B.
__global__ void coalesced(Product p) {
  const int row = blockIdx.y * 32 + threadIdx.y, column = blockIdx.x * 32 + threadIdx.x;
  double sum = 0;
  for (int k = 0; k < p.n; ++k) sum = fma(p.a[row * p.n + k], p.b[k * p.n + column], sum);
  p.c[row * p.n + column] = sum;
}

// 3. A block loads a tile of each operand once, and uses each number 32 times.
__global__ void shared_tiles(Product p) {
  __shared__ double a[32][32], b[32][32];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * 32 + y, column = blockIdx.x * 32 + x;
  double sum = 0;
  for (int first = 0; first < p.n; first += 32) {
    a[y][x] = p.a[row * p.n + first + x];
    b[y][x] = p.b[(first + y) * p.n + column];
    __syncthreads();
    for (int k = 0; k < 32; ++k) sum = fma(a[y][k], b[k][x], sum);
    __syncthreads();
  }
  p.c[row * p.n + column] = sum;
}

// The last two steps have 256 threads for 128 x 128 entries, and take 16 terms at a time. The
// padding keeps a warp's reads in different banks.
constexpr int kTile = 128, kTerms = 16, kThreads = 256;

struct Tiles {
  double a[kTile][kTerms + 4];
  double b[kTerms][kTile + 4];
};

/// Calls `use` for each pair of tiles. The next pair is on its way to registers meanwhile.
template <class Use>
__device__ void for_each_pair(Product p, Use use) {
  __shared__ Tiles tiles;
  constexpr int kEach = kTile * kTerms / kThreads;
  const int a_row = threadIdx.x / kTerms, a_term = threadIdx.x % kTerms;
  const int b_term = threadIdx.x / kTile, b_column = threadIdx.x % kTile;
  double a[kEach], b[kEach];
  const auto fetch = [&](int first) {
    for (int i = 0; i < kEach; ++i) {
      a[i] = p.a[(blockIdx.y * kTile + a_row + 16 * i) * p.n + first + a_term];
      b[i] = p.b[(first + b_term + 2 * i) * p.n + blockIdx.x * kTile + b_column];
    }
  };
  fetch(0);
  for (int next = kTerms; next <= p.n; next += kTerms) {
    for (int i = 0; i < kEach; ++i) {
      tiles.a[a_row + 16 * i][a_term] = a[i];
      tiles.b[b_term + 2 * i][b_column] = b[i];
    }
    __syncthreads();
    if (next < p.n) fetch(next);
    use(tiles);
    __syncthreads();
  }
}

// 4. Shared memory was the limit, at two loads for each fma. A thread now keeps 8 x 8 sums in
// registers, and makes 64 fmas of 16 loads.
__global__ __launch_bounds__(kThreads) void register_tiles(Product p) {
  const int x = threadIdx.x % 16, y = threadIdx.x / 16;
  double sums[8][8] = {};
  for_each_pair(p, [&](const Tiles& tiles) {
#pragma unroll 4
    for (int k = 0; k < kTerms; ++k)
      for (int i = 0; i < 8; ++i)
        for (int j = 0; j < 8; ++j)
          sums[i][j] = fma(tiles.a[y + 16 * i][k], tiles.b[k][x + 16 * j], sums[i][j]);
  });
  double* c = p.c + (blockIdx.y * kTile + y) * p.n + blockIdx.x * kTile + x;
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 8; ++j) c[16 * i * p.n + 16 * j] = sums[i][j];
}

/// A warp adds (16 x 4) by (4 x 8) to its sums. Lane 4g + t holds A's entries (g, t) and (g + 8,
/// t), B's (t, g), and the sums in rows g and g + 8 of columns 2t and 2t + 1.
__device__ void multiply_in_warp([[maybe_unused]] double (&sums)[4], [[maybe_unused]] double upper,
                                 [[maybe_unused]] double lower, [[maybe_unused]] double b) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
      "{%0,%1,%2,%3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(upper), "d"(lower), "d"(b));
#endif
}

// 5. The tensor cores make 512 fmas in one instruction, and for doubles they keep the order. Each
// warp has 64 x 32 entries.
__global__ __launch_bounds__(kThreads) void tensor_cores(Product p) {
  const int warp = threadIdx.x / 32, g = threadIdx.x % 32 / 4, t = threadIdx.x % 4;
  const int row = warp / 4 * 64 + g, left = warp % 4 * 32;
  double sums[4][4][4] = {};
  for_each_pair(p, [&](const Tiles& tiles) {
#pragma unroll
    for (int k = 0; k < kTerms; k += 4)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j)
          multiply_in_warp(sums[i][j], tiles.a[row + 16 * i][k + t],
                           tiles.a[row + 16 * i + 8][k + t], tiles.b[k + t][left + 8 * j + g]);
  });
  double* c = p.c + (blockIdx.y * kTile + row) * p.n + blockIdx.x * kTile + left + 2 * t;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j)
      for (int s = 0; s < 4; ++s) c[(16 * i + s / 2 * 8) * p.n + 8 * j + s % 2] = sums[i][j][s];
}

template <void (*kKernel)(Product), int kSide>
void launch(cudaStream_t stream, Product p) {
  const dim3 threads = kSide == kTile ? dim3(kThreads) : dim3(32, 32);
  kKernel<<<dim3(p.n / kSide, p.n / kSide), threads, 0, stream>>>(p);
}

// Of a square tile whose operands are each loaded once.
constexpr double tile_intensity(int side) {
  return 2.0 * side * side / (2 * side * sizeof(double));
}

constexpr std::array<Step, 5> kSteps = {{
    {"naive", 2.0 * 32 / (32 * 32 + 32), launch<naive, 32>},
    {"coalesced", 2.0 * 32 / (32 + 32 * 8), launch<coalesced, 32>},
    {"shared tiles", tile_intensity(32), launch<shared_tiles, 32>},
    {"register tiles", tile_intensity(kTile), launch<register_tiles, kTile>},
    {"tensor cores", tile_intensity(kTile), launch<tensor_cores, kTile>},
}};

constexpr int kSpins = 4096, kChains = 8;

template <bool kOnTensorCores>
__global__ void spin(double factor, double* never) {
  double sums[kChains][4] = {};
  for (int i = 0; i < kChains * 4; ++i) sums[i / 4][i % 4] = threadIdx.x + i;
  for (int turn = 0; turn < kSpins; ++turn) {
#pragma unroll
    for (auto& four : sums) {
      if constexpr (kOnTensorCores) {
        multiply_in_warp(four, factor, factor, factor);
      } else {
        for (double& sum : four) sum = fma(sum, factor, factor);
      }
    }
  }
  double total = 0;
  for (int i = 0; i < kChains * 4; ++i) total += sums[i / 4][i % 4];
  if (total < 0) *never = total;
}

template <bool kOnTensorCores>
double rate_of(cudaStream_t stream, int blocks) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  for (cudaEvent_t event : {start, end}) {  // The first warms up.
    spin<kOnTensorCores><<<blocks, kThreads, 0, stream>>>(0.3, nullptr);
    cudaEventRecord(event, stream);
  }
  cudaEventSynchronize(end);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, end);
  cudaEventDestroy(start);
  cudaEventDestroy(end);
  const double fmas = double{kSpins} * kChains * (kOnTensorCores ? 16 : 4) * kThreads * blocks;
  return 2000 * fmas / milliseconds;
}

int of_card(cudaDeviceAttr attribute) {
  int value = 0;
  cudaDeviceGetAttribute(&value, attribute, 0);
  return value;
}

bool has_tensor_step() {
  cudaFuncAttributes built{};
  cudaFuncGetAttributes(&built, tensor_cores);
  return built.ptxVersion >= 90;
}

}  // namespace

std::span<const Step> steps() {
  return std::span(kSteps).first(has_tensor_step() ? 5 : 4);
}

double measure_peak(CUstream_st* stream) {
  const int blocks = 8 * of_card(cudaDevAttrMultiProcessorCount);
  return std::max(rate_of<false>(stream, blocks),
                  has_tensor_step() ? rate_of<true>(stream, blocks) : 0);
}
