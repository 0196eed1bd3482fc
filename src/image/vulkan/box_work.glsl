// The job of the box blur's shaders, as box.cc lays it out, and its terms. SUM_BITS is 32 or 64.
#include "image/vulkan/raster.glsl"

layout(constant_id = 1) const int kChannels = 1;
layout(constant_id = 2) const int kSourceBytes = 1;
layout(constant_id = 3) const int kResultBytes = 1;
layout(constant_id = 4) const int kRunPixels = 8;
layout(constant_id = 5) const bool kWeighted = false;
layout(constant_id = 6) const bool kReplicates = false;
const int kSourceChannels = kChannels;
const int kResultChannels = kChannels;
const int kSamples = kRunPixels * kChannels;

#include "image/vulkan/runs.glsl"

#if SUM_BITS == 32
#define Sum uint
#define SignedSum int
#else
#define Sum uint64_t
#define SignedSum int64_t
#endif

const int kValid = 0;

struct Axis {
  int size;
  int radius;
  int border;
};

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Sums { Sum at[]; };

struct Work {
  Job job;
  uint64_t memory;  // The starts' sums, if there are any, or box_wide.comp's rows.
  Axis x;
  Axis y;
  Axis z;
  int rounds_to_nearest;
  uint source_sign;
  uint result_sign;
  int runs;
  int margin_runs;
  int tile_runs;
  int strip_rows;
  uint tiles;
  uint starts;
};

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer WorkAt { Work value; };

// A copy, as a shader would fetch the original from global memory again after every barrier.
shared Work work;

// Returns this group's number within its job.
uint begin_work() {
  uint group;
  const uint64_t address = find_work(group);
  if (gl_LocalInvocationIndex == 0) work = WorkAt(address).value;
  barrier();
  return group;
}

// The sample that stands at `index`, which may lie outside; -1 where there is none.
int source_of(Axis axis, int index) {
  const int nearest = clamp(index, 0, axis.size - 1);
  return nearest == index || kReplicates ? nearest : -1;
}

int count_of(Axis axis, int index) {
  if (axis.border != kValid) return 2 * axis.radius + 1;
  return min(index + axis.radius, axis.size - 1) - max(index - axis.radius, 0) + 1;
}

// How often sample `index` stands among those from `first` up to `end`, once they are taken into the
// image: see `within`.
int copies_of(Axis axis, int index, int first, int end) {
  if (!kReplicates) return 1;
  return (index == axis.size - 1 ? end : min(index + 1, end)) - (index == 0 ? first : max(index, first));
}

// The samples that stand for those from `first` up to `end`.
ivec2 within(Axis axis, int first, int end) {
  if (!kReplicates || first >= end) return ivec2(max(first, 0), min(end, axis.size));
  return ivec2(clamp(first, 0, axis.size - 1), clamp(end, 1, axis.size));
}

// The first row of the strip that slides down from a start.
int start_row(int start) { return min(work.job.top + (2 * start + 1) * work.strip_rows, work.job.bottom); }

Sum term_of(uint run[kSourceWords], int index, uint sign) {
  const int last = index / kChannels * kChannels + kChannels - 1;
  const uint value = source_sample(run, index);
  if (kWeighted) return Sum(index == last ? value : value * source_sample(run, last));
  return kSourceBytes == 1 ? Sum(value) : Sum(value ^ sign) - sign;
}

// Adds `times` the terms of rows `first` up to `end`, which may lie outside the image.
void add_rows(int plane, int x, int first, int end, int times, inout Sum columns[kSamples]) {
  const Raster source = work.job.source;
  const Axis along_y = work.y;
  const uint sign = work.source_sign;
  const ivec2 rows = within(along_y, first, end);
  uint run[kSourceWords];
  uint next[kSourceWords];
  for (int y = rows.x; y < rows.y; y += 2) {
    read_run(source, plane, y, x, run);
    read_run(source, plane, y + 1 < rows.y ? y + 1 : -1, x, next);
    const Sum copies = Sum(SignedSum(times * copies_of(along_y, y, first, end)));
    const Sum next_copies = Sum(SignedSum(times * copies_of(along_y, y + 1, first, end)));
    [[unroll]] for (int i = 0; i < kSamples; ++i) columns[i] += copies * term_of(run, i, sign) + next_copies * term_of(next, i, sign);
  }
}

// Exact for quotients below 2^16: an estimate on the high side, which the remainder brings down.
uint divide(Sum dividend, Sum divisor, float reciprocal) {
  const uint estimate = uint(float(dividend) * reciprocal + 0.25);
  return estimate + uint(SignedSum(dividend - estimate * divisor) >> SUM_BITS - 1);
}

// A pixel's samples, from its window's sums of `count` terms.
uvec4 average(Sum sums[kChannels], Sum count, bool to_nearest, uint sign) {
  const Sum alpha = max(sums[kChannels - 1], Sum(1));
  const float by_count = 1 / float(count);
  const float by_alpha = 1 / float(alpha);
  uvec4 samples = uvec4(0);
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
    const bool is_color = kWeighted && channel < kChannels - 1;
    const Sum divisor = is_color ? alpha : count;
    samples[channel] = divide(sums[channel] + divisor * sign + (to_nearest ? divisor / 2 : 0), divisor, is_color ? by_alpha : by_count) ^ sign;
  }
  return samples;
}
