// Limb products on Hopper. Each block stays, and takes tiles in turn. One thread has the copy
// engine fill a ring of stages, and two warpgroups multiply them, 64 rows each. Half of a tile's
// sums are held back in registers, and stored while the next tile is multiplied. Without
// `.satfinite`, `wgmma` wraps, as the definition does.
#include <cudaTypedefs.h>

#include "linalg/cuda/matmul_integers/hopper.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int kRows = 128;
constexpr int kStepTerms = kSwizzleBytes;
constexpr int kMultiplyingWarps = kRows / Slab::kRows;
constexpr int kBlockThreads = kWarpgroup + kMultiplyingWarps * kWarp;

/// The blocks of a cluster lie one above another. Each copies a share of b's tile for all.
template <int Columns, int Cluster, int Stages>
struct Tiling {
  static constexpr int kCluster = Cluster;
  static constexpr int kStages = Stages;
  static constexpr int kShare = Columns / Cluster;
  static constexpr int kSlabs = Columns / Slab::kColumns;

  using Order = TileOrder<kRows * Cluster, Columns>;

  struct Stage {
    int8_t a[kRows][kStepTerms];
    int8_t b[Columns][kStepTerms];
  };

  struct Shared {
    Stage stages[Stages];
    Slab slabs[kMultiplyingWarps];
    Barrier filled[Stages];
    Barrier emptied[Stages];
  };
};

using Wide = Tiling<256, 2, 4>;
using Narrow = Tiling<64, 1, 8>;

template <class T>
struct Work {
  CUtensorMap a;
  CUtensorMap b;
  LimbProduct product;
  typename T::Order order;
};

template <class T>
struct RingPlace {
  __device__ int stage() const { return steps % T::kStages; }
  __device__ int parity() const { return steps / T::kStages % 2; }

  unsigned steps = 0;
};

/// Calls `visit(place, first_term, steps)` for each of this block's tiles.
template <class T, class Visit>
__device__ void for_each_tile(const Work<T>& work, const Visit& visit) {
  const TermRange terms = terms_of(work.product.splits, blockIdx.y, work.product.job.k);
  const int steps = static_cast<int>(terms.end - terms.first + kStepTerms - 1) / kStepTerms;
  for (unsigned tile = blockIdx.x / T::kCluster; tile < work.order.count();
       tile += gridDim.x / T::kCluster) {
    TilePlace place = work.order[tile];
    place.top += blockIdx.x % T::kCluster * kRows;
    visit(place, static_cast<int>(terms.first), steps);
  }
}

template <class T>
__device__ void copy_tiles(const Work<T>& work, typename T::Shared& shared) {
  const LimbPairs pairs(work.product.used_bits);
  const int share = blockIdx.x % T::kCluster * T::kShare;
  RingPlace<T> ring;
  for_each_tile(work, [&](const TilePlace& place, int first_term, int steps) {
    for (int rank = pairs.top_rank(); rank >= 0; --rank) {
      for (int limb = pairs.first_limb(rank); limb <= pairs.last_limb(rank); ++limb) {
#pragma unroll 1
        for (int step = 0; step < steps; ++step, ++ring.steps) {
          const int term = first_term + step * kStepTerms;
          auto& stage = shared.stages[ring.stage()];
          Barrier& filled = shared.filled[ring.stage()];
          shared.emptied[ring.stage()].wait(ring.parity() ^ 1);
          filled.arrive_expecting(sizeof stage);
          copy_box<1>(stage.a, work.a, term, place.top, work.product.a.index_of(place.batch, limb),
                      filled);
          copy_box<T::kCluster>(stage.b[share], work.b, term, place.left + share,
                                work.product.b.index_of(place.batch, rank - limb), filled);
        }
      }
    }
  });
}

/// A warp that multiplies: it has 16 rows of each of the block's tiles.
template <class T>
class Multiplier {
 public:
  __device__ Multiplier(const LimbProduct& product, typename T::Shared& shared, int warp)
      : product_(product), pairs_(product.used_bits), shared_(shared), warp_(warp) {}

  __device__ void multiply_tile(const TilePlace& place, int pair_steps) {
#pragma unroll
    for (uint32_t& sum : sums_) sum = 0;
    for (int rank = pairs_.top_rank();; --rank) {
      multiply_rank(pairs_.count(rank) * pair_steps);
      if (rank == 0) break;
#pragma unroll
      for (uint32_t& sum : sums_) sum <<= 8;
    }
    place_ = place;
#pragma unroll
    for (int slab = kHeldSlabs; slab < T::kSlabs; ++slab) store(sums_, slab);
#pragma unroll
    for (int index = 0; index < kHeldSlabs * Slab::kSums; ++index) held_[index] = sums_[index];
    holds_ = true;
  }

  __device__ void finish() {
    if (!holds_) return;
#pragma unroll
    for (int slab = 0; slab < kHeldSlabs; ++slab) store(held_, slab);
    holds_ = false;
  }

 private:
  static constexpr int kHeldSlabs = T::kSlabs / 2;
  static constexpr int kStepsPerHeldSlab = 4;

  __device__ void multiply_rank(int steps) {
    pin(sums_);
    int step = 0;
#pragma unroll
    for (int slab = 0; slab < kHeldSlabs; ++slab) {
      multiply_steps(step, min(step + kStepsPerHeldSlab, steps));
      if (holds_) store(held_, slab);
    }
    holds_ = false;
    multiply_steps(step, steps);
    wait_for_multiplies<0>();
    pin(sums_);
    release_last_stage();
  }

  // Each step is started before the last one is waited for.
  __device__ void multiply_steps(int& step, int end) {
#pragma unroll 1
    for (; step < end; ++step, ++ring_.steps) {
      const auto& stage = shared_.stages[ring_.stage()];
      shared_.filled[ring_.stage()].wait(ring_.parity());
      start_multiplies(stage.a[warp_ / 4 * 64], stage.b, sums_);
      wait_for_multiplies<1>();
      if (step > 0) release_last_stage();
    }
  }

  __device__ void release_last_stage() {
    const int lane = threadIdx.x % kWarp;
    if (lane < T::kCluster) shared_.emptied[(ring_.steps - 1) % T::kStages].arrive_in(lane);
  }

  __device__ void store(const uint32_t* sums, int index) {
    Slab& slab = shared_.slabs[warp_];
    slab.fill(sums + index * Slab::kSums);
    slab.store(product_, place_.batch, place_.top + warp_ * Slab::kRows,
               place_.left + index * Slab::kColumns);
  }

  const LimbProduct& product_;
  LimbPairs pairs_;
  typename T::Shared& shared_;
  int warp_;
  RingPlace<T> ring_;
  uint32_t sums_[T::kSlabs * Slab::kSums];
  uint32_t held_[kHeldSlabs * Slab::kSums] = {};
  bool holds_ = false;
  TilePlace place_ = {};  // Of the last tile that was ended.
};

template <class T>
__global__ void __launch_bounds__(kBlockThreads, 1) __cluster_dims__(T::kCluster)
    multiply_limbs(const __grid_constant__ Work<T> work) {
  extern __shared__ __align__(kSwizzlePeriod) std::byte memory[];
  auto& shared = *reinterpret_cast<typename T::Shared*>(memory);
  if (threadIdx.x < T::kStages) {
    shared.filled[threadIdx.x].start(1);
    shared.emptied[threadIdx.x].start(kMultiplyingWarps * T::kCluster);
    publish_barriers();
  }
  if (threadIdx.x == kMultiplyingWarps * kWarp) {
    prefetch(work.a);
    prefetch(work.b);
  }
  sync_cluster();
  wait_for_earlier_kernels();

  // The shuffle shows the compiler that a warp's lanes agree.
  const int warp = __shfl_sync(kAllLanes, threadIdx.x / kWarp, 0);
  if (warp >= kMultiplyingWarps) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (threadIdx.x == kMultiplyingWarps * kWarp) copy_tiles(work, shared);
    sync_cluster();
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    Multiplier<T> multiplier(work.product, shared, warp);
    for_each_tile(work, [&](const TilePlace& place, int /*first_term*/, int pair_steps) {
      multiplier.multiply_tile(place, pair_steps);
    });
    multiplier.finish();
    sync_cluster();  // No block may end while another can still arrive at its barriers.
  }
}

// By way of the runtime, so that nothing links the driver.
PFN_cuTensorMapEncodeTiled_v12000 find_map_encoder() {
  void* function = nullptr;
  const char* name = "cuTensorMapEncodeTiled";
#if CUDART_VERSION >= 13000
  check_cuda(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault), name);
#else
  check_cuda(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault), name);
#endif
  if (function == nullptr) check_cuda(cudaErrorSymbolNotFound, name);
  return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function);
}

CUtensorMap map_of(const Planes& planes, uint64_t rows, uint64_t k, unsigned box_rows) {
  static const auto encode = find_map_encoder();
  const cuuint64_t sizes[] = {k, rows, static_cast<cuuint64_t>(planes.count)};
  const cuuint64_t steps[] = {static_cast<cuuint64_t>(planes.row_step),
                              static_cast<cuuint64_t>(planes.plane_step)};
  const cuuint32_t box[] = {kStepTerms, box_rows, 1};
  const cuuint32_t every_one[] = {1, 1, 1};
  CUtensorMap map;
  if (encode(&map, CU_TENSOR_MAP_DATA_TYPE_UINT8, 3, planes.first, sizes, steps, box, every_one,
             CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
             CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS)
    check_cuda(cudaErrorInvalidValue, "describing a matrix to the copy engine");
  return map;
}

template <class T>
void launch_tiling(CudaQueue& queue, LimbProduct product) {
  const MatmulJob& job = product.job;
  const typename T::Order order(job);
  product.splits = prepare_splits(queue, job,
                                  {.blocks = order.count() * T::kCluster,
                                   .blocks_per_multiprocessor = 1,
                                   .step_terms = kStepTerms,
                                   .fewest_steps = product.used_bits ? 2 : 16},
                                  product.splits.adds);
  // This comes first as it also gives the thread a context, which the driver's encoder needs.
  check_cuda(cudaFuncSetAttribute(multiply_limbs<T>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  sizeof(typename T::Shared)),
             "asking for shared memory");
  const Work<T> work{map_of(product.a, job.m, job.k, kRows),
                     map_of(product.b, job.n, job.k, T::kShare), product, order};

  const int64_t clusters =
      std::min<int64_t>(order.count(), queue.card().multiprocessors / T::kCluster);
  cudaLaunchAttribute starts_early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  starts_early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{.gridDim = dim3(clusters * T::kCluster, product.splits.count),
                                  .blockDim = dim3(kBlockThreads),
                                  .dynamicSmemBytes = sizeof(typename T::Shared),
                                  .stream = queue.stream(),
                                  .attrs = &starts_early,
                                  .numAttrs = 1};
  check_cuda(cudaLaunchKernelEx(&config, multiply_limbs<T>, work), "a launch");
}

template <class T>
int64_t rounds(const CudaQueue& queue, const MatmulJob& job) {
  return divide_up(typename T::Order(job).count() * T::kCluster, queue.card().multiprocessors);
}

}  // namespace

void multiply_by_warpgroups(CudaQueue& queue, LimbProduct product) {
  // A narrow tile has a quarter of the entries, and takes about half the time.
  const bool is_narrow = rounds<Narrow>(queue, product.job) <= 2 * rounds<Wide>(queue, product.job);
  (is_narrow ? launch_tiling<Narrow> : launch_tiling<Wide>)(queue, product);
}

}  // namespace twinbit::detail::cuda_integers
