// Limb products by `mma`, for cards other than Hopper. A block has 128 x 128 entries, and each of
// its four warps a quarter. A ring of stages in shared memory runs on through all pairs of limbs.
// Without `.satfinite` the instruction wraps, as the definition does.
#include "linalg/cuda/matmul_integers/limb_tiles.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int kSide = 128;
constexpr int kWarpSide = 64;
constexpr int kBlockThreads = 4 * kWarp;
constexpr int kStepTerms = 64;
constexpr int kStepRuns = kStepTerms / kPlaneAlignment;

// Turing has no copies that run ahead, and needs the room for a second block.
#if __CUDA_ARCH__ >= 800
constexpr int kStages = 3;
#else
constexpr int kStages = 2;
#endif

using Order = TileOrder<kSide, kSide>;

struct Tile {
  // The XOR puts the same run of eight rows in eight groups of banks.
  __device__ uint4* at(int row, int run) { return &runs[row][run ^ (row / 2 % kStepRuns)]; }

  uint4 runs[kSide][kStepRuns];
};

struct Stage {
  Tile a;
  Tile b;
};

__device__ void copy_or_clear(uint4* to, const int8_t* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)), "l"(from),
               "r"(exists ? 16 : 0)
               : "memory");
#else
  *to = exists ? __ldg(reinterpret_cast<const uint4*>(from)) : uint4{};
#endif
}

__device__ void end_stage_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

__device__ void wait_for_oldest_stage() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(kStages - 2) : "memory");
#endif
  __syncthreads();
}

// Rows past the end repeat the last, and their sums are not stored.
__device__ void copy_tile(Tile& tile, const Planes& planes, int plane, int top, int rows, int term,
                          int end) {
  const int run = threadIdx.x % kStepRuns;
  term += run * kPlaneAlignment;
  const int8_t* first = planes.first + plane * planes.plane_step + (term < end ? term : 0);
#pragma unroll
  for (int turn = 0; turn < kSide; turn += kBlockThreads / kStepRuns) {
    const int row = turn + threadIdx.x / kStepRuns;
    copy_or_clear(tile.at(row, run), first + min(top + row, rows - 1) * planes.row_step,
                  term < end);
  }
}

/// Goes through a tile's steps, ahead of the multiplying.
struct Copier {
  __device__ void copy_next(Stage& stage) {
    if (rank >= 0) {
      copy_tile(stage.a, product.a, product.a.index_of(place.batch, limb), place.top, product.job.m,
                term, end);
      copy_tile(stage.b, product.b, product.b.index_of(place.batch, rank - limb), place.left,
                product.job.n, term, end);
      term += kStepTerms;
      if (term >= end) {
        term = first;
        if (++limb > pairs.last_limb(rank)) limb = pairs.first_limb(--rank);
      }
    }
    end_stage_copies();
  }

  const LimbProduct& product;
  LimbPairs pairs;
  TilePlace place;
  int first;
  int end;
  int rank = pairs.top_rank();
  int limb = pairs.first_limb(rank);
  int term = first;
};

/// 16 rows of 32 terms: the upper and the lower eight rows of one run, and then of the next.
struct Fragment {
  __device__ void load(Tile& tile, int top, int run) {
    const int lane = threadIdx.x % kWarp;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(shared_address(tile.at(top + lane % 16, run + lane / 16)))
                 : "memory");
  }

  uint32_t words[4];
};

// 16 x 8 entries.
__device__ void multiply_add(const Fragment& a, uint32_t b_first, uint32_t b_second,
                             uint32_t* sums) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a.words[0]), "r"(a.words[1]), "r"(a.words[2]), "r"(a.words[3]), "r"(b_first),
        "r"(b_second));
#else
#pragma unroll
  for (int quarter = 0; quarter < 4; ++quarter) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+r"(sums[quarter % 2 * 2]), "+r"(sums[quarter % 2 * 2 + 1])
        : "r"(a.words[quarter]), "r"(quarter < 2 ? b_first : b_second));
  }
#endif
}

constexpr int kFragments = kWarpSide / 16;
using Sums = uint32_t[kFragments][kFragments * 8];

__device__ void multiply_stage(Stage& stage, int top, int left, Sums& sums) {
#pragma unroll
  for (int run = 0; run < kStepRuns; run += 2) {
    Fragment a[kFragments];
    Fragment b[kFragments];
#pragma unroll
    for (int index = 0; index < kFragments; ++index) {
      a[index].load(stage.a, top + 16 * index, run);
      b[index].load(stage.b, left + 16 * index, run);
    }
#pragma unroll
    for (int y = 0; y < kFragments; ++y) {
#pragma unroll
      for (int x = 0; x < 2 * kFragments; ++x)
        multiply_add(a[y], b[x / 2].words[x % 2], b[x / 2].words[x % 2 + 2], &sums[y][4 * x]);
    }
  }
}

__global__ void __launch_bounds__(kBlockThreads, 2)
    multiply_limbs(const __grid_constant__ LimbProduct product, const Order order) {
  __shared__ union {
    Stage stages[kStages];
    Slab slabs[kBlockThreads / kWarp];
  } shared;
  const LimbPairs pairs(product.used_bits);
  const TilePlace place = order[blockIdx.x];
  const auto [first, end] = terms_of(product.splits, blockIdx.y, product.job.k);
  Copier copier{product, pairs, place, static_cast<int>(first), static_cast<int>(end)};
  for (int stage = 0; stage < kStages - 1; ++stage) copier.copy_next(shared.stages[stage]);

  const int warp = threadIdx.x / kWarp;
  const int top = warp / 2 * kWarpSide;
  const int left = warp % 2 * kWarpSide;
  const int pair_steps = (end - first + kStepTerms - 1) / kStepTerms;
  Sums sums = {};
  int stage = 0;
  for (int rank = pairs.top_rank(); rank >= 0; --rank) {
#pragma unroll
    for (auto& row : sums) {
#pragma unroll
      for (uint32_t& sum : row) sum <<= 8;
    }
#pragma unroll 1
    for (int step = pairs.count(rank) * pair_steps; step > 0; --step) {
      wait_for_oldest_stage();
      copier.copy_next(shared.stages[stage == 0 ? kStages - 1 : stage - 1]);
      multiply_stage(shared.stages[stage], top, left, sums);
      stage = stage == kStages - 1 ? 0 : stage + 1;
    }
  }

  __syncthreads();
  Slab& slab = shared.slabs[warp];
#pragma unroll
  for (int y = 0; y < kFragments; ++y) {
#pragma unroll
    for (int x = 0; x < kWarpSide / Slab::kColumns; ++x) {
      slab.fill(&sums[y][x * Slab::kSums]);
      slab.store(product, place.batch, place.top + top + y * Slab::kRows,
                 place.left + left + x * Slab::kColumns);
    }
  }
}

}  // namespace

void multiply_by_warps(CudaQueue& queue, LimbProduct product) {
  const Order order(product.job);
  product.splits = prepare_splits(queue, product.job,
                                  {.blocks = order.count(),
                                   .blocks_per_multiprocessor = 2,
                                   .step_terms = kStepTerms,
                                   .fewest_steps = product.used_bits ? 4 : 16},
                                  product.splits.adds);
  launch<kBlockThreads>(queue, multiply_limbs, order.count(), product.splits.count, product, order);
}

}  // namespace twinbit::detail::cuda_integers
