// The column sums at each start of a box blur, for radii at which the strips should not each add up
// their own. Each thread finds how the window changes from one start to the next, and then each
// column adds its changes up. The first window's rows are shared out among all the threads.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "image/vulkan/box_work.glsl"

const int kRuns = 4;
const int kLanes = kThreads / kRuns;
const int kColumns = kRuns * kSamples;

shared Sum changes[kLanes * (kColumns + 1)];

void main() {
  const uint group = begin_work();
  const int thread = int(gl_LocalInvocationIndex);
  const int lane = thread / kRuns;
  // `runs` is of the main shader's pixels, and `tile_runs` is how many of ours make one.
  const int pitch = work.runs * work.tile_runs * kSamples;
  const uint groups_per_plane = (pitch + kColumns - 1) / kColumns;
  const int plane = work.job.front + int(group / groups_per_plane);
  const int x = (int(group % groups_per_plane) * kRuns + thread % kRuns) * kRunPixels;
  const int column = int(group % groups_per_plane) * kColumns + thread;
  const int starts = int(work.starts);
  const int radius = work.y.radius;
  const uint64_t plane_sums = work.memory + uint64_t(group / groups_per_plane) * starts * pitch * (SUM_BITS / 8);

  Sum total = 0;
  for (int first = -kLanes; first < starts; first += kLanes) {
    ivec2 entering = ivec2(0);
    ivec2 leaving = ivec2(0);
    if (first < 0) {
      const int end = start_row(0) + radius;
      const int rows = kReplicates ? 2 * radius : min(2 * radius, end);
      const int share = (rows + kLanes - 1) / kLanes;
      entering = min(end - rows + ivec2(lane, lane + 1) * share, end);
    } else if (first + lane > 0 && first + lane < starts) {
      const ivec2 between = ivec2(start_row(first + lane - 1), start_row(first + lane));
      entering = between + radius;
      leaving = between - radius;
    }
    Sum change[kSamples];
    [[unroll]] for (int i = 0; i < kSamples; ++i) change[i] = 0;
    [[dont_unroll]] for (int times = 1; times >= -1; times -= 2) {
      const ivec2 rows = times > 0 ? entering : leaving;
      add_rows(plane, x, rows.x, rows.y, times, change);
    }
    [[unroll]] for (int i = 0; i < kSamples; ++i) changes[lane * (kColumns + 1) + thread % kRuns * kSamples + i] = change[i];
    barrier();
    if (thread < kColumns && column < pitch) {
      for (int each = 0; each < min(kLanes, starts - first); ++each) {
        total += changes[each * (kColumns + 1) + thread];
        if (first >= 0) Sums(plane_sums + uint64_t(first + each) * pitch * (SUM_BITS / 8)).at[column] = total;
      }
    }
    barrier();
  }
}
