#include "crowd/gpu/group_shape.h"

#include <algorithm>

#include "core/scratch.h"

namespace twinbit::detail {
namespace {

using namespace posing;

// With more, too few groups fit a multiprocessor to hide each other's barriers.
constexpr int kWantedBytes = 25 << 10;
constexpr int kMostBatchShift = 4;
constexpr int kUnsharedBatchShift = 2;
// A group of several batches finds their cursors at once, but few groups share out unevenly.
constexpr int kLeastWaves = 4;
constexpr int64_t kMostScratchBytes = 32 << 20;

GroupShape shape_of(const PoseJob& job, bool shares_rows) {
  return {job.group_size * job.frame_rows + (job.member_rows << job.batch_shift),
          job.group_size * job.most_layers, shares_rows};
}

GroupShape choose_shape(PoseJob& job, const GroupLimits& limits) {
  // Odd, so that the same frame of neighbouring characters lies in other banks.
  job.member_rows = (job.steps * job.frame_rows) | 1;
  const int bytes = job.member_rows * static_cast<int>(sizeof(Quad));
  const int room =
      limits.shared_bytes - kMostInGroup * static_cast<int>(kMostClips * sizeof(Cursor) +
                                                            sizeof(int) + sizeof(matrices::Frame));
  job.batch_shift = bytes <= room ? kMostBatchShift : kUnsharedBatchShift;
  while (bytes <= room && job.batch_shift > 0 &&
         bytes << job.batch_shift > std::min(room, kWantedBytes)) {
    --job.batch_shift;
  }
  job.group_size = 1 << job.batch_shift;
  const int64_t wanted_groups = kLeastWaves * limits.busy_threads / kPoseThreads;
  while (job.group_size < kMostInGroup && job.count / (2 * job.group_size) >= wanted_groups)
    job.group_size *= 2;
  return shape_of(job, bytes <= room);
}

}  // namespace

void for_each_launch(Queue& queue, PoseJob job, const GroupLimits& limits,
                     FunctionRef<void(const PoseJob&, const GroupShape&, int)> launch) {
  const GroupShape shape = choose_shape(job, limits);
  Scratch scratch(queue);
  int64_t groups = std::min(limits.most_groups, divide_up(job.count, job.group_size));
  if (!shape.shares_rows) {
    groups = std::clamp<int64_t>(kMostScratchBytes / (shape.rows * sizeof(Quad)), 1, groups);
    job.frames = scratch.take<Quad>(groups * shape.rows);
  }
  job.group_rows = shape.rows;
  const int64_t at_once = groups * job.group_size;
  for (int64_t first = 0; first < job.count; first += at_once) {
    const PoseJob part = part_of(job, {first, std::min<int64_t>(first + at_once, job.count)});
    launch(part, shape, static_cast<int>(divide_up(part.count, job.group_size)));
  }
}

}  // namespace twinbit::detail
