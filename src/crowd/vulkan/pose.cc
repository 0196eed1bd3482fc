#include "backends/vulkan/vulkan_queue.h"
#include "core/fail.h"
#include "crowd/gpu/group_shape.h"

namespace twinbit::detail {

extern const Shader kPoseShader;
extern const Shader kPoseCompactShader;

namespace {

using namespace posing;

static_assert(sizeof(PoseJob) <= kPushBytes);

// Even loops that a compiler would unroll are counted.
int64_t most_trips_of(const PoseJob& job, const GroupShape& shape) {
  constexpr int kTripsToBegin = 40;
  const int layers = job.character_words == 0 ? 1 : job.character_words / kRecordWords - 1;
  const int to_sample = (2 * layers - 1) * (3 * (job.search_trips + 1) + 5);
  const int64_t rounds = divide_up(job.steps, kPoseThreads >> shape.shift);
  const int64_t rows = divide_up(job.entries * job.frame_rows, kPoseThreads);
  return layers * kTripsToBegin + rounds * to_sample + (job.levels + rounds) * 9 +
         rows * (6 + (1 << shape.shift));
}

template <class T>
void set_device_address(VulkanQueue& queue, T*& pointer) {
  if (pointer != nullptr) pointer = reinterpret_cast<T*>(queue.address_of(pointer));
}

}  // namespace

void pose_vulkan(Queue& queue, const PoseJob& job) {
  VulkanQueue& vulkan = as_vulkan(queue);
  const GpuTraits& traits = vulkan.traits();
  const GroupShape shape = group_shape(job, traits.shared_bytes);
  if (most_trips_of(job, shape) > traits.most_trips) {
    refuse(
        "{}: this driver stops a thread after 65,535 loop trips, too few for a rig of {} nodes; "
        "use the cpu device",
        queue.device().name(), job.steps);
  }
  const Program program{job.frame_rows == compact::kFrameRows ? &kPoseCompactShader : &kPoseShader,
                        {getenv("TB_T") ? atoi(getenv("TB_T")) : kPoseThreads, 1 << shape.shift,
                         shape.is_shared ? shape.rows : 1},
                        true};
  for_each_launch(queue, job, shape, traits.most_groups, [&](PoseJob part, int groups) {
    for (Table* table : {&part.clips, &part.walk, &part.characters, &part.times})
      set_device_address(vulkan, *table);
    for (Rows* rows : {&part.poses, &part.frames}) set_device_address(vulkan, *rows);
    vulkan.dispatch(program, std::as_bytes(std::span(&part, 1)),
                    {static_cast<uint32_t>(groups), 1, 1});
  });
}

}  // namespace twinbit::detail
