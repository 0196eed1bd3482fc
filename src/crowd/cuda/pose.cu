// gpu/pose_group-inl.h on CUDA, once for each kind of frame and each home of the frames.
#include "backends/cuda/cuda_queue.h"
#include "crowd/gpu/group_shape.h"

#define TWINBIT_ROUTINE static __device__ __forceinline__

namespace twinbit::detail {
namespace posing {
namespace {

#ifndef TB_T
#define TB_T kPoseThreads
#define TB_B 8
#endif
constexpr int kThreads = TB_T;
// What every card allows unasked.
constexpr int kSharedBytes = 48 << 10;

__shared__ Cursor cursors[kMostClips][1 << kMostGroupShift];
__shared__ int cursor_counts[1 << kMostGroupShift];

template <class Frame, bool kIsShared>
struct Group {
  static constexpr int kFrameRows = sizeof(Frame) / sizeof(Quad);

  TWINBIT_ROUTINE Frame frame_of(const Pose& pose) { return frame_as<Frame>(pose); }
  TWINBIT_ROUTINE Quad* rows_of(const PoseJob& job) {
    extern __shared__ Quad shared_rows[];
    const size_t first = size_t{blockIdx.x} * rows_for_character(job) << job.group_shift;
    return kIsShared ? shared_rows : job.frames + first;
  }
  TWINBIT_ROUTINE Quad frame_row(const PoseJob& job, int row) { return rows_of(job)[row]; }
  TWINBIT_ROUTINE void set_frame_row(const PoseJob& job, int row, Quad value) {
    rows_of(job)[row] = value;
  }
  TWINBIT_ROUTINE void set_pose_row(const PoseJob& job, int64_t row, Quad value) {
    __stcs(reinterpret_cast<float4*>(job.poses + row), {value.x, value.y, value.z, value.w});
  }
  TWINBIT_ROUTINE void sync_group() { __syncthreads(); }

#include "crowd/gpu/pose_group-inl.h"
};

template <class Frame, bool kIsShared>
__global__ __launch_bounds__(kThreads, TB_B) void pose_groups(const __grid_constant__ PoseJob job) {
  Group<Frame, kIsShared>::pose_group(job, static_cast<int>(blockIdx.x),
                                      static_cast<int>(threadIdx.x));
}

template <class Frame>
auto kernel_for(const GroupShape& shape) {
  return shape.is_shared ? pose_groups<Frame, true> : pose_groups<Frame, false>;
}

}  // namespace
}  // namespace posing

void pose_cuda(Queue& queue, const posing::PoseJob& job) {
  using namespace posing;
  const GroupShape shape = group_shape(job, kSharedBytes);
  const auto kernel = job.frame_rows == compact::kFrameRows ? kernel_for<compact::Frame>(shape)
                                                            : kernel_for<matrices::Frame>(shape);
  const size_t shared_bytes = shape.is_shared ? shape.rows * sizeof(Quad) : 0;
  for_each_launch(queue, job, shape, INT32_MAX, [&](const PoseJob& part, int groups) {
    kernel<<<groups, kThreads, shared_bytes, as_cuda(queue).stream()>>>(part);
    check_cuda(cudaGetLastError(), "a launch");
  });
}

}  // namespace twinbit::detail
