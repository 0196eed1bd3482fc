// gpu/pose_group-inl.h on CUDA, once for each kind of frame and each home of the frames.
#include "backends/cuda/cuda_queue.h"
#include "crowd/gpu/group_shape.h"

#define TWINBIT_ROUTINE static __device__ __forceinline__

namespace twinbit::detail {
namespace posing {
namespace {

constexpr int kThreads = kPoseThreads;
// An eighth would cost registers, and leave an H100 too little of its cache for the keys.
constexpr int kGroupsAtOnce = 7;
// What every card allows unasked.
constexpr int kSharedBytes = 48 << 10;

__shared__ int cursor_counts[kMostInGroup];
extern __shared__ Quad shared_rows[];  // The cursors follow them.

template <class Frame, bool kIsShared>
struct Group {
  static constexpr int kFrameRows = sizeof(Frame) / sizeof(Quad);

  TWINBIT_ROUTINE Frame frame_of(const Pose& pose) { return frame_as<Frame>(pose); }
  TWINBIT_ROUTINE Quad* rows_of(const PoseJob& job) {
    return kIsShared ? shared_rows : job.frames + size_t{blockIdx.x} * job.group_rows;
  }
  TWINBIT_ROUTINE Cursor& cursor_at(const PoseJob& job, int index) {
    return reinterpret_cast<Cursor*>(shared_rows + (kIsShared ? job.group_rows : 0))[index];
  }
  TWINBIT_ROUTINE void set_cursor(const PoseJob& job, int index, const Cursor& cursor) {
    cursor_at(job, index) = cursor;
  }
  TWINBIT_ROUTINE Quad frame_row(const PoseJob& job, int row) { return rows_of(job)[row]; }
  TWINBIT_ROUTINE void set_frame_row(const PoseJob& job, int row, Quad value) {
    rows_of(job)[row] = value;
  }
  TWINBIT_ROUTINE void set_pose_row(const PoseJob& job, int64_t row, Quad value) {
    __stcs(reinterpret_cast<float4*>(job.poses + row), {value.x, value.y, value.z, value.w});
  }
  TWINBIT_ROUTINE int level_of(const PoseJob& job, int step) {
    return read_as<int>(job.walk, step * kRecordWords + kStepLevelWord);
  }
  TWINBIT_ROUTINE void sync_group() { __syncthreads(); }

#include "crowd/gpu/pose_group-inl.h"
};

template <class Frame, bool kIsShared>
__global__ __launch_bounds__(kThreads,
                             kGroupsAtOnce) void pose_groups(const __grid_constant__ PoseJob job) {
  Group<Frame, kIsShared>::pose_group(job, static_cast<int>(blockIdx.x),
                                      static_cast<int>(threadIdx.x));
}

template <class Frame>
auto kernel_for(const GroupShape& shape) {
  return shape.shares_rows ? pose_groups<Frame, true> : pose_groups<Frame, false>;
}

}  // namespace
}  // namespace posing

void pose_cuda(Queue& queue, const posing::PoseJob& job) {
  using namespace posing;
  const CudaQueue& cuda = as_cuda(queue);
  const GroupLimits limits{
      kSharedBytes, int64_t{cuda.card().multiprocessors} * kGroupsAtOnce * kThreads, INT32_MAX};
  for_each_launch(
      queue, job, limits, [&](const PoseJob& part, const GroupShape& shape, int groups) {
        const auto kernel = job.frame_rows == compact::kFrameRows
                                ? kernel_for<compact::Frame>(shape)
                                : kernel_for<matrices::Frame>(shape);
        const size_t bytes =
            (shape.shares_rows ? shape.rows * sizeof(Quad) : 0) + shape.cursors * sizeof(Cursor);
        kernel<<<groups, kThreads, bytes, cuda.stream()>>>(part);
        check_cuda(cudaGetLastError(), "a launch");
      });
}

}  // namespace twinbit::detail
