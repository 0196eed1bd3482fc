// See gpu/fields.h for the method. vulkan/fields.comp follows this file.
#include "backends/cuda/cuda_queue.h"
#include "paths/gpu/fields.h"

namespace twinbit::detail {
namespace {

// Distances are unsigned here, so that a step added to this one stays greater than it.
constexpr uint64_t kFar = INT64_MAX;
constexpr uint8_t kAtGoal = 8;
constexpr uint8_t kNoFlow = 255;
constexpr int kSide = kFieldTile + 2;
// Odd, so that a column lies in all banks.
constexpr int kPitch = kSide + 1;

template <class T>
__device__ T* at(uint64_t address) {
  return reinterpret_cast<T*>(address);
}

__device__ int item_number() {
  return (blockIdx.y * gridDim.x + blockIdx.x) * kFieldThreads + threadIdx.x;
}

__device__ uint32_t cost_at(const FieldLaunch& job, int x, int y) {
  const bool is_inside = x >= 0 && y >= 0 && x < job.width && y < job.height;
  return is_inside ? at<const uint16_t>(job.costs)[y * job.width + x] : 0;
}

__device__ uint32_t* awake_word(const FieldLaunch& job, int tile_x, int tile_y) {
  return at<uint32_t>(job.awake) + (tile_y + 1) * job.awake_width + tile_x + 1;
}

__device__ void wake(const FieldLaunch& job, int tile_x, int tile_y) {
  atomicExch(awake_word(job, tile_x, tile_y), 1);
}

__global__ void clear(FieldLaunch job) {
  const int item = item_number();
  if (item < job.width * job.height) at<uint64_t>(job.distances)[item] = kFar;
  if (item <= job.awake_words) at<uint32_t>(job.awake)[item] = 0;
}

__global__ void seed(FieldLaunch job) {
  if (item_number() >= job.goal_count) return;
  const int2 goal = at<const int2>(job.goals)[item_number()];
  at<uint64_t>(job.distances)[goal.y * job.width + goal.x] = 0;
  for (int near = 0; near < 9; ++near)
    wake(job, goal.x / kFieldTile + near % 3 - 1, goal.y / kFieldTile + near / 3 - 1);
}

struct Tile {
  uint64_t distances[kSide * kPitch];
  uint32_t costs[kSide * kPitch];
  uint32_t woken;  // A bit for each of the 3 x 3 tiles around this one.
};

/// The best way into `cell` from the three cells behind it.
__device__ uint64_t offer_to(const Tile& tile, int cell, int ahead, int aside) {
  const int behind = cell - ahead;
  const uint32_t cost = tile.costs[cell];
  const uint32_t behind_cost = tile.costs[behind];
  uint64_t best = tile.distances[behind] + (cost + behind_cost) * kStraight;
#pragma unroll
  for (int sign = -1; sign <= 1; sign += 2) {
    const int corner = behind + sign * aside;
    const uint64_t offer = tile.distances[corner] + (cost + tile.costs[corner]) * kDiagonal;
    if (tile.costs[cell + sign * aside] != 0) best = min(best, offer);
  }
  return cost != 0 && behind_cost != 0 ? best : kFar;
}

/// Each warp sweeps from one side. Returns whether this thread improved a cell.
__device__ bool sweep(Tile& tile) {
  const int lane = threadIdx.x % kFieldTile;
  const bool is_vertical = threadIdx.x < 2 * kFieldTile;
  const bool is_forward = threadIdx.x / kFieldTile % 2 == 0;
  const int along = is_vertical ? kPitch : 1;
  const int aside = is_vertical ? 1 : kPitch;
  const int ahead = is_forward ? along : -along;
  int cell = (lane + 1) * aside + (is_forward ? 1 : kFieldTile) * along;
  bool has_improved = false;
#pragma unroll 4
  for (int step = 0; step < kFieldTile; ++step, cell += ahead) {
    const uint64_t offer = offer_to(tile, cell, ahead, aside);
    const bool improves = offer < tile.distances[cell];
    has_improved |= improves;
    // A row and a column cross, so they write in turn.
    __syncthreads();
    if (improves && is_vertical) tile.distances[cell] = offer;
    __syncthreads();
    if (improves && !is_vertical && offer < tile.distances[cell]) tile.distances[cell] = offer;
    __syncthreads();
  }
  return has_improved;
}

__device__ int edge_of(int place) {
  return place == 0 ? -1 : place == kFieldTile - 1 ? 1 : 0;
}

__device__ uint32_t tile_bit(int x, int y) {
  return 1U << (4 + 3 * y + x);
}

__global__ void __launch_bounds__(kFieldThreads) relax(FieldLaunch job) {
  __shared__ Tile tile;
  const int tile_x = job.first_tile_x + 2 * blockIdx.x;
  const int tile_y = job.first_tile_y + 2 * blockIdx.y;
  if (*awake_word(job, tile_x, tile_y) == 0) return;
  uint64_t* const distances = at<uint64_t>(job.distances);
  const int left = tile_x * kFieldTile;
  const int top = tile_y * kFieldTile;

#pragma unroll
  for (int first = 0; first < kSide * kSide; first += kFieldThreads) {
    const int item = min(first + static_cast<int>(threadIdx.x), kSide * kSide - 1);
    const int x = left + item % kSide - 1;
    const int y = top + item / kSide - 1;
    const int nearest = min(max(y, 0), job.height - 1) * job.width + min(max(x, 0), job.width - 1);
    const uint64_t distance = distances[nearest];
    const uint32_t cost = cost_at(job, x, y);
    if (first + threadIdx.x >= kSide * kSide) break;
    tile.costs[item / kSide * kPitch + item % kSide] = cost;
    tile.distances[item / kSide * kPitch + item % kSide] = cost != 0 ? distance : kFar;
  }
  if (threadIdx.x == 0) tile.woken = 0;
  __syncthreads();

  int rounds = 0;
  while (rounds < kMostSweepRounds && __syncthreads_or(sweep(tile)) != 0) ++rounds;
  if (threadIdx.x == 0) *awake_word(job, tile_x, tile_y) = 0;
  if (rounds == 0) return;

  uint32_t woken = 0;
#pragma unroll
  for (int first = 0; first < kFieldTile * kFieldTile; first += kFieldThreads) {
    const int x = threadIdx.x % kFieldTile;
    const int y = (first + threadIdx.x) / kFieldTile;
    const uint64_t distance = tile.distances[(y + 1) * kPitch + x + 1];
    const int index = (top + y) * job.width + left + x;
    if (distance == kFar) continue;
    if ((edge_of(x) != 0 || edge_of(y) != 0) && distance != distances[index])
      woken |= tile_bit(edge_of(x), 0) | tile_bit(0, edge_of(y)) | tile_bit(edge_of(x), edge_of(y));
    distances[index] = distance;
  }
  woken = rounds == kMostSweepRounds ? woken | tile_bit(0, 0) : woken & ~tile_bit(0, 0);
  if (woken != 0) atomicOr(&tile.woken, woken);
  __syncthreads();
  const int near = threadIdx.x;
  if (near >= 9 || (tile.woken >> near & 1) == 0) return;
  wake(job, tile_x + near % 3 - 1, tile_y + near / 3 - 1);
  atomicExch(at<uint32_t>(job.awake) + job.awake_words, job.number);
}

__device__ uint8_t flow_at(const FieldLaunch& job, int index) {
  constexpr int kAcross[] = {1, -1, -1, 1, 1, 0, -1, 0};
  constexpr int kDown[] = {1, 1, -1, -1, 0, 1, 0, -1};
  const uint64_t* const distances = at<const uint64_t>(job.distances);
  const int x = index % job.width;
  const int y = index / job.width;
  const uint64_t distance = distances[index];
  const uint32_t cost = cost_at(job, x, y);
  if (distance == 0) return kAtGoal;
  if (distance >= kFar || cost == 0) return kNoFlow;
#pragma unroll
  for (int direction = 0; direction < kDirections; ++direction) {
    const int to_x = x + kAcross[direction];
    const int to_y = y + kDown[direction];
    const uint32_t to_cost = cost_at(job, to_x, to_y);
    if (to_cost == 0 || cost_at(job, x, to_y) == 0 || cost_at(job, to_x, y) == 0) continue;
    const uint32_t step = (cost + to_cost) * (direction < kDiagonals ? kDiagonal : kStraight);
    if (distances[to_y * job.width + to_x] + step == distance) return direction;
  }
  return kNoFlow;
}

__global__ void flow(FieldLaunch job) {
  const int index = item_number();
  if (index < job.width * job.height) at<uint8_t>(job.flow)[index] = flow_at(job, index);
}

class CudaKernels final : public FieldKernels {
 public:
  explicit CudaKernels(cudaStream_t stream) : stream_(stream) {}

  uint64_t address_of(const void* pointer) override { return reinterpret_cast<uint64_t>(pointer); }

  void launch(FieldStage stage, const FieldLaunch& launch, uint32_t across,
              uint32_t down) override {
    constexpr void (*kKernels[])(FieldLaunch) = {clear, seed, relax, flow};
    FieldLaunch copied = launch;
    void* arguments[] = {&copied};
    check_cuda(cudaLaunchKernel(reinterpret_cast<const void*>(kKernels[static_cast<int>(stage)]),
                                dim3(across, down), kFieldThreads, arguments, 0, stream_),
               "a launch");
  }

 private:
  cudaStream_t stream_;
};

}  // namespace

void field_cuda(Queue& queue, const FieldJob& job) {
  CudaKernels kernels(as_cuda(queue).stream());
  field_gpu(queue, job, kernels);
}

}  // namespace twinbit::detail
