// gpu/float_box/tile-inl.h on CUDA.
#include "backends/cuda/launch.cuh"
#include "image/gpu/float_box/passes.h"
#include "image/paths.h"

#define TWINBIT_ROUTINE __device__ __forceinline__
#define TWINBIT_UNROLLED _Pragma("unroll")
#define TWINBIT_CAST(Type, value) static_cast<Type>(value)

namespace twinbit::detail {
namespace {

constexpr int kThreads = 256;
constexpr int kThreadSamples = 16;
constexpr int kGroupsAtOnce = 4;
constexpr bool kFuses = true;

__shared__ float tile[2 * kThreads * kThreadSamples];

template <int kChannels, bool kIsLong>
struct Group {
  using uint = unsigned;

  TWINBIT_ROUTINE void sync_group() { __syncthreads(); }
  TWINBIT_ROUTINE int highest_bit(int value) { return 31 - __clz(value); }
  TWINBIT_ROUTINE float plus(float a, float b) { return a + b; }
  TWINBIT_ROUTINE float times(float a, float b) { return a * b; }
  TWINBIT_ROUTINE float fused(float a, float b, float c) { return fmaf(a, b, c); }
  TWINBIT_ROUTINE float magnitude(float value) { return fabsf(value); }
  TWINBIT_ROUTINE float rough_inverse(float value) { return __fdividef(1, value); }
  TWINBIT_ROUTINE float binade_of(float value) {
    return __uint_as_float(__float_as_uint(value) & kInfinityBits);
  }
  TWINBIT_ROUTINE float settled(float value) { return settle(value); }
  TWINBIT_ROUTINE float divided(float dividend, float divisor) {
    return settle(dividend / divisor);
  }
  TWINBIT_ROUTINE float load_float(int64_t address) {
    return __ldg(reinterpret_cast<const float*>(address));
  }
  TWINBIT_ROUTINE void store_float(int64_t address, float value) {
    auto* sample = reinterpret_cast<float*>(address);
    __builtin_assume(__isGlobal(sample));
    *sample = value;
  }

#include "image/gpu/float_box/tile-inl.h"

  const TileWork& work;
  int thread;
  TilePlace place;
  float own[kThreadSamples];
};

template <int kChannels, bool kIsLong>
__global__ void __launch_bounds__(kThreads, kGroupsAtOnce)
    blur_tiles(const __grid_constant__ Works<TileWork> works) {
  const auto [work, block] = find_work(works);
  Group<kChannels, kIsLong>{work, static_cast<int>(threadIdx.x)}.blur_tile(static_cast<int>(block));
}

class CudaTileRunner final : public TileRunner {
 public:
  explicit CudaTileRunner(Queue& queue) : launches_(queue) {}

  unsigned tile_samples() const override { return kThreads * kThreadSamples; }
  int64_t address_of(const void* pointer) override { return reinterpret_cast<int64_t>(pointer); }

  void add(const TileWork& work, int channels, int64_t groups) override {
    with_channels(channels, [&]<int kChannels>(std::integral_constant<int, kChannels>) {
      launches_.add(work.depth > 0 ? blur_tiles<kChannels, true> : blur_tiles<kChannels, false>,
                    work, groups, kThreads);
    });
  }

  void launch() override { launches_.run(); }

 private:
  Launches<TileWork> launches_;
};

}  // namespace

void float_box_cuda(Queue& queue, std::span<const Task> tasks) {
  CudaTileRunner runner(queue);
  run_float_boxes(queue, runner, tasks);
}

}  // namespace twinbit::detail
