// gpu/slim_box/strips-inl.h on CUDA.
#include "image/cuda/box.cuh"
#include "image/cuda/dividers.cuh"

#define TWINBIT_ROUTINE __device__ __forceinline__
#define TWINBIT_UNROLLED _Pragma("unroll")
#define TWINBIT_CAST(Type, value) static_cast<Type>(value)

namespace twinbit::detail {
namespace {

template <class Source, class Result, bool kWeighted>
struct Group {
  using uint = unsigned;
  using Sum = std::conditional_t<kWeighted && sizeof(Source) == 2, uint64_t, uint>;
  static constexpr int kSourceBytes = sizeof(Source);
  static constexpr int kResultBytes = sizeof(Result);

  TWINBIT_ROUTINE void sync_group() { __syncthreads(); }
  TWINBIT_ROUTINE uint quotient_of(Sum dividend, Sum divisor) {
    return Divider<Sum>(divisor)(dividend);
  }
  TWINBIT_ROUTINE uint load_bits(int64_t address, int /*bytes*/) {
    return __ldg(reinterpret_cast<const Source*>(address));
  }
  TWINBIT_ROUTINE void store_bits(int64_t address, int /*bytes*/, uint bits) {
    auto* sample = reinterpret_cast<Result*>(address);
    __builtin_assume(__isGlobal(sample));
    *sample = static_cast<Result>(bits);
  }

#include "image/gpu/slim_box/strips-inl.h"

  const SlimWork& work;
  Sum* totals;
  int thread;
  SlimColumn column;
};

template <class Source, class Result, bool kWeighted = false>
__global__ void __launch_bounds__(kMostSlimThreads)
    blur_slim(const __grid_constant__ Works<SlimWork> works) {
  extern __shared__ __align__(16) uint32_t shared[];
  const auto [work, block] = find_work(works);
  using Blur = Group<Source, Result, kWeighted>;
  Blur{work, reinterpret_cast<typename Blur::Sum*>(shared), static_cast<int>(threadIdx.x)}
      .blur_strips(block);
}

}  // namespace

Launches<SlimWork>::Kernel slim_box_kernel(const BoxPass& pass) {
  const int64_t source_bytes = size_of(pass.job.input.type);
  if (pass.box.weighted)
    return source_bytes == 1 ? blur_slim<uint8_t, uint8_t, true>
                             : blur_slim<uint16_t, uint16_t, true>;
  if (source_bytes == 1) return blur_slim<uint8_t, uint8_t>;
  if (pass.job.output.type == Type::uint8)
    return source_bytes == 2 ? blur_slim<uint16_t, uint8_t> : blur_slim<uint32_t, uint8_t>;
  return source_bytes == 2 ? blur_slim<uint16_t, uint16_t> : blur_slim<uint32_t, uint16_t>;
}

}  // namespace twinbit::detail
