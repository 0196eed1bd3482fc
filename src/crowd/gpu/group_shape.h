// How CUDA and Vulkan cut a job into groups and launches.
#pragma once

#include "core/function_ref.h"
#include "crowd/pose_plan.h"

namespace twinbit::detail {

inline constexpr int kPoseThreads = 128;

/// A group's memory.
struct GroupShape {
  int rows;
  int cursors;
  bool shares_rows;  ///< If they do not fit, they are in the device's memory.
};

struct GroupLimits {
  int shared_bytes;
  int64_t busy_threads;  ///< About how many the device runs at once.
  int64_t most_groups;
};

/// Calls `launch` with each part of the job, and its count of groups.
void for_each_launch(Queue& queue, posing::PoseJob job, const GroupLimits& limits,
                     FunctionRef<void(const posing::PoseJob&, const GroupShape&, int)> launch);

}  // namespace twinbit::detail
