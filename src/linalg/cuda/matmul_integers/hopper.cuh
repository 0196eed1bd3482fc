// Hopper's barriers, tensor copies and `wgmma`, as the PTX manual describes them.
#pragma once

#include <cuda.h>

#include "linalg/cuda/matmul_integers/limb_tiles.cuh"

namespace twinbit::detail::cuda_integers {

inline constexpr int kWarpgroup = 4 * kWarp;

/// The bytes in a row of a tile. Copies write, and `wgmma` reads, with the swizzle of this width.
inline constexpr int kSwizzleBytes = 128;
inline constexpr int kSwizzlePeriod = 8 * kSwizzleBytes;

/// In shared memory. A phase ends when its arrivals, and the bytes that they expect, have all come.
class Barrier {
 public:
  __device__ void start(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals)
                 : "memory");
  }

  __device__ void arrive_expecting(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  /// At this barrier's twin in a block of the cluster.
  __device__ void arrive_in(int block) {
    uint32_t twin;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(address()), "r"(block));
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(twin) : "memory");
  }

  __device__ void wait(int parity) {
    asm volatile(
        "{ .reg .pred ended;\n"
        "again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;\n"
        "@!ended bra again; }" ::"r"(address()),
        "r"(parity)
        : "memory");
  }

  __device__ uint32_t address() const { return shared_address(&state_); }

 private:
  uint64_t state_;
};

__device__ inline void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

/// For a kernel that was allowed to start before the stream's earlier ones had ended.
__device__ inline void wait_for_earlier_kernels() {
  asm volatile("griddepcontrol.wait;" ::: "memory");
}

__device__ inline void prefetch(const CUtensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

/// Copies a box to the same place in `Blocks` blocks of the cluster. Past the planes' edges are 0s.
template <int Blocks>
__device__ void copy_box(void* to, const CUtensorMap& map, int term, int row, int plane,
                         Barrier& barrier) {
  if constexpr (Blocks == 1) {
    asm volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
        "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(to)),
        "l"(&map), "r"(term), "r"(row), "r"(plane), "r"(barrier.address())
        : "memory");
  } else {
    asm volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(shared_address(to)),
        "l"(&map), "r"(term), "r"(row), "r"(plane), "r"(barrier.address()),
        "h"(uint16_t{(1 << Blocks) - 1})
        : "memory");
  }
}

/// Of rows in shared memory. Addresses count in units of 16 bytes.
__device__ inline uint64_t matrix_descriptor(const void* first) {
  constexpr uint64_t kWidestSwizzle = uint64_t{1} << 62;
  constexpr uint64_t kEightRowsStep = uint64_t{kSwizzlePeriod / 16} << 32;
  return kWidestSwizzle | kEightRowsStep | (shared_address(first) / 16 & 0x3fff);
}

#define TWINBIT_4_SUMS(i) "+r"(sums[i]), "+r"(sums[i + 1]), "+r"(sums[i + 2]), "+r"(sums[i + 3])
#define TWINBIT_16_SUMS(i) \
  TWINBIT_4_SUMS(i), TWINBIT_4_SUMS(i + 4), TWINBIT_4_SUMS(i + 8), TWINBIT_4_SUMS(i + 12)

/// A warpgroup starts to add 32 terms to 64 x 64 sums, or to 64 x 256.
__device__ inline void start_multiply(uint64_t a, uint64_t b, uint32_t (&sums)[32]) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n64k32.s32.s8.s8 {"
      "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,"
      "%24,%25,%26,%27,%28,%29,%30,%31"
      "}, %32, %33, 1;"
      : TWINBIT_16_SUMS(0), TWINBIT_16_SUMS(16)
      : "l"(a), "l"(b));
}

__device__ inline void start_multiply(uint64_t a, uint64_t b, uint32_t (&sums)[128]) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k32.s32.s8.s8 {"
      "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,"
      "%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,"
      "%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,%66,%67,"
      "%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,"
      "%90,%91,%92,%93,%94,%95,%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,"
      "%109,%110,%111,%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,"
      "%126,%127"
      "}, %128, %129, 1;"
      : TWINBIT_16_SUMS(0), TWINBIT_16_SUMS(16), TWINBIT_16_SUMS(32), TWINBIT_16_SUMS(48),
        TWINBIT_16_SUMS(64), TWINBIT_16_SUMS(80), TWINBIT_16_SUMS(96), TWINBIT_16_SUMS(112)
      : "l"(a), "l"(b));
}

#undef TWINBIT_16_SUMS
#undef TWINBIT_4_SUMS

/// Starts the products of all terms in these rows, as one group.
template <int Count>
__device__ void start_multiplies(const void* a, const void* b, uint32_t (&sums)[Count]) {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int term = 0; term < kSwizzleBytes; term += 32)
    start_multiply(matrix_descriptor(a) + term / 16, matrix_descriptor(b) + term / 16, sums);
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int Unfinished>
__device__ void wait_for_multiplies() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Unfinished) : "memory");
}

/// Stops the compiler from moving its own uses of the sums across this point.
template <int Count>
__device__ void pin(uint32_t (&sums)[Count]) {
#pragma unroll
  for (uint32_t& sum : sums) asm volatile("" : "+r"(sum)::"memory");
}

}  // namespace twinbit::detail::cuda_integers
