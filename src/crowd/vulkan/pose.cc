#include "backends/vulkan/vulkan_queue.h"
#include "core/fail.h"
#include "crowd/gpu/group_shape.h"

namespace twinbit::detail {

extern const Shader kPoseShader;
extern const Shader kPoseCompactShader;

namespace {

using namespace posing;

static_assert(sizeof(PoseJob) <= kPushBytes);

constexpr int kFewRows = 1152;
constexpr int kUsualRows = 1696;
constexpr int kLongWalk = 128;

// Even loops that a compiler would unroll are counted.
int64_t most_trips_of(const PoseJob& job) {
  constexpr int kTripsToBegin = 40;
  const int to_sample = (2 * job.most_layers - 1) * (3 * (job.search_trips + 1) + 5);
  const int64_t rounds = divide_up(job.steps, kPoseThreads >> job.batch_shift);
  const int64_t rows = divide_up(job.entries * job.frame_rows, kPoseThreads);
  const int64_t in_batch =
      rounds * to_sample + (job.levels + rounds) * 9 + rows * (6 + (1 << job.batch_shift));
  return job.most_layers * kTripsToBegin + (job.group_size >> job.batch_shift) * in_batch;
}

// Each size of shared memory is a pipeline to compile, so there are few.
Program program_for(const PoseJob& job, const GroupShape& shape, int shared_bytes) {
  const int cursors = kMostInGroup * (job.most_layers <= 2 ? 2 : kMostClips);
  const int room =
      shared_bytes - static_cast<int>(cursors * sizeof(Cursor) + kMostInGroup * sizeof(int));
  const int most_rows = room / static_cast<int>(sizeof(Quad));
  const int rows = shape.rows <= kFewRows     ? kFewRows
                   : shape.rows <= kUsualRows ? kUsualRows
                                              : most_rows;
  return {job.frame_rows == compact::kFrameRows ? &kPoseCompactShader : &kPoseShader,
          {kPoseThreads, cursors, shape.shares_rows ? std::min(rows, most_rows) : 1},
          true};
}

template <class T>
void set_device_address(VulkanQueue& queue, T*& pointer) {
  if (pointer != nullptr) pointer = reinterpret_cast<T*>(queue.address_of(pointer));
}

}  // namespace

void pose_vulkan(Queue& queue, const PoseJob& job) {
  VulkanQueue& vulkan = as_vulkan(queue);
  const GpuTraits& traits = vulkan.traits();
  // Where trips are counted, a long walk gets groups of one batch.
  const bool saves_trips = traits.most_trips <= INT32_MAX && job.steps > kLongWalk;
  const int64_t busy_threads = saves_trips ? INT32_MAX : traits.busy_threads;
  const GroupLimits limits{traits.shared_bytes, busy_threads, traits.most_groups};
  for_each_launch(queue, job, limits, [&](PoseJob part, const GroupShape& shape, int groups) {
    if (most_trips_of(part) > traits.most_trips) {
      refuse(
          "{}: this driver stops a thread after 65,535 loop trips, too few for a rig of {} nodes; "
          "use the cpu device",
          queue.device().name(), job.steps);
    }
    for (Table* table : {&part.clips, &part.walk, &part.characters, &part.times})
      set_device_address(vulkan, *table);
    for (Rows* rows : {&part.poses, &part.frames}) set_device_address(vulkan, *rows);
    vulkan.dispatch(program_for(job, shape, traits.shared_bytes),
                    std::as_bytes(std::span(&part, 1)), {static_cast<uint32_t>(groups), 1, 1});
  });
}

}  // namespace twinbit::detail
