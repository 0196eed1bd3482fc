// The job of the box blur's shaders, as box.cc lays it out, and its terms.
#include "image/vulkan/raster.glsl"

layout(constant_id = 1) const int kChannels = 1;
layout(constant_id = 2) const int kSourceBytes = 1;
layout(constant_id = 3) const int kResultBytes = 1;
layout(constant_id = 4) const int kRunPixels = 8;
layout(constant_id = 5) const bool kWeighted = false;
layout(constant_id = 6) const bool kReplicates = false;
layout(constant_id = 7) const bool kIsTidy = false;
const int kSourceChannels = kChannels;
const int kResultChannels = kChannels;
const int kSamples = kRunPixels * kChannels;

#include "image/vulkan/box_divide.glsl"
#include "image/vulkan/runs.glsl"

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
Work work;

// Returns this group's number within its job.
uint begin_work() {
  uint group;
  work = WorkAt(find_work(group)).value;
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
  // Loads in flight hide their wait, but a read that is not tidy is a lot of code.
  const int kRowsAtOnce = !kIsTidy ? 2 : kSourceWords <= 4 ? 8 : 4;
  const ivec2 rows = within(work.y, first, end);
  [[dont_unroll]] for (int y = rows.x; y < rows.y; y += kRowsAtOnce) {
    uint runs[kRowsAtOnce * kSourceWords];
    uint run[kSourceWords];
    [[unroll]] for (int row = 0; row < kRowsAtOnce; ++row) {
      read_run(work.job.source, plane, y + row < rows.y ? y + row : -1, x, run);
      [[unroll]] for (int word = 0; word < kSourceWords; ++word) runs[row * kSourceWords + word] = run[word];
    }
    [[unroll]] for (int row = 0; row < kRowsAtOnce; ++row) {
      const Sum copies = Sum(SignedSum(times * copies_of(work.y, y + row, first, end)));
      [[unroll]] for (int word = 0; word < kSourceWords; ++word) run[word] = runs[row * kSourceWords + word];
      [[unroll]] for (int i = 0; i < kSamples; ++i) columns[i] += copies * term_of(run, i, work.source_sign);
    }
  }
}

// A pixel's samples, from its window's sums of `count` terms.
uvec4 average(Sum sums[kChannels], Sum count, bool to_nearest, uint sign) {
  const Sum alpha = max(sums[kChannels - 1], Sum(1));
  const float by_count = high_reciprocal(count);
  const float by_alpha = high_reciprocal(alpha);
  uvec4 samples = uvec4(0);
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
    const bool is_color = kWeighted && channel < kChannels - 1;
    const Sum divisor = is_color ? alpha : count;
    samples[channel] = divide(sums[channel] + divisor * sign + (to_nearest ? divisor / 2 : 0), divisor, is_color ? by_alpha : by_count) ^ sign;
  }
  return samples;
}
