// How CUDA and Vulkan cut a job into groups and launches.
#pragma once

#include <algorithm>

#include "core/function_ref.h"
#include "core/scratch.h"
#include "crowd/pose_plan.h"

namespace twinbit::detail {

inline constexpr int kPoseThreads = 128;
inline constexpr int kMostGroupShift = 4;

struct GroupShape {
  int shift;
  int rows;        ///< Of all its frames.
  bool is_shared;  ///< Whether they fit its own memory.
};

/// `shared_bytes` is the most that a group may have.
GroupShape group_shape(const posing::PoseJob& job, int shared_bytes);

/// Calls `launch` with each part of the job, and its count of groups.
void for_each_launch(Queue& queue, const posing::PoseJob& job, const GroupShape& shape,
                     int64_t most_groups, FunctionRef<void(const posing::PoseJob&, int)> launch);

}  // namespace twinbit::detail
