#include "crowd/gpu/group_shape.h"

#include <cstdlib>

namespace twinbit::detail {
namespace {

using namespace posing;

constexpr int kCursorBytes = (kMostClips * sizeof(Cursor) + sizeof(int)) << kMostGroupShift;
// With more, too few groups fit a multiprocessor to hide each other's barriers.
constexpr int kWantedBytes = 26 << 10;
constexpr int kUnsharedShift = 2;
constexpr int64_t kMostScratchBytes = 32 << 20;

}  // namespace

GroupShape group_shape(const PoseJob& job, int shared_bytes) {
  const int rows = ((job.steps + 1) * job.frame_rows) | 1;
  const int bytes = rows * static_cast<int>(sizeof(Quad));
  const int room = shared_bytes - kCursorBytes;
  if (bytes > room) return {kUnsharedShift, rows << kUnsharedShift, false};
  int shift = kMostGroupShift;
  while (shift > 0 && bytes << shift > std::min(room, kWantedBytes)) --shift;
  if (const char* s = getenv("TB_SHIFT")) shift = atoi(s);  // TUNE
  return {shift, rows << shift, true};
}

void for_each_launch(Queue& queue, const PoseJob& job, const GroupShape& shape, int64_t most_groups,
                     FunctionRef<void(const PoseJob&, int)> launch) {
  Scratch scratch(queue);
  int64_t groups = std::min(most_groups, divide_up(job.count, 1 << shape.shift));
  Quad* frames = nullptr;
  if (!shape.is_shared) {
    groups = std::clamp<int64_t>(kMostScratchBytes / (shape.rows * sizeof(Quad)), 1, groups);
    frames = scratch.take<Quad>(groups * shape.rows);
  }
  const int64_t at_once = groups << shape.shift;
  for (int64_t first = 0; first < job.count; first += at_once) {
    PoseJob part = part_of(job, {first, std::min<int64_t>(first + at_once, job.count)});
    part.frames = frames;
    part.group_shift = shape.shift;
    launch(part, static_cast<int>(divide_up(part.count, 1 << shape.shift)));
  }
}

}  // namespace twinbit::detail
