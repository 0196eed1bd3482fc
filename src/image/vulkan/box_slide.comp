// The integer box blur's main shader. Its cost does not depend on the radius.
//
// A group keeps the running totals of its column sums along the row, so that a window is the
// difference of two. For a step to the next row, each thread takes its run of the leaving row from
// that of the entering row, and a scan over the group adds this to the totals. The sums are exact,
// or wrap in a way that the difference undoes, so this gives the definition's bits.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "image/vulkan/box_work.glsl"

// A run's totals and one more, so that neighbouring threads meet different banks.
const int kPitch = kSamples + 1;
const int kRunBits = kRunPixels == 4 ? 2 : kRunPixels == 8 ? 3 : 4;

// A run of zeros comes first.
shared Sum totals[(kThreads + 1) * kPitch];
shared Sum subgroup_totals[kThreads / 4 * kChannels];

// Threads in the order of their subgroups, which Vulkan does not tie to their local indices.
int find_thread() {
  const uint size = subgroupAdd(1u);
  if (subgroupElect()) subgroup_totals[gl_SubgroupID] = size;
  barrier();
  uint thread = subgroupExclusiveAdd(1u);
  for (uint earlier = 0; earlier < gl_SubgroupID; ++earlier) thread += uint(subgroup_totals[earlier]);
  barrier();
  return int(thread);
}

Sum scan_subgroup(Sum value) {
#if SUM_BITS == 32
  return subgroupInclusiveAdd(value);
#else
  // Not every device scans 64 bits, but the sums of 24-bit pieces fit 32.
  const uvec3 pieces = subgroupInclusiveAdd(uvec3(value, value >> 24, value >> 48) & 0xffffff);
  return Sum(pieces.x) + (Sum(pieces.y) << 24) + (Sum(pieces.z) << 48);
#endif
}

// Each pixel's total gains the running total of `changes` over the whole row up to it.
void add_to_totals(int thread, bool ends_subgroup, Sum changes[kSamples]) {
  [[unroll]] for (int i = kChannels; i < kSamples; ++i) changes[i] += changes[i - kChannels];
  Sum before[kChannels];
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
    const Sum own = changes[kSamples - kChannels + channel];
    const Sum scanned = scan_subgroup(own);
    if (ends_subgroup) subgroup_totals[gl_SubgroupID * kChannels + channel] = scanned;
    before[channel] = scanned - own;
  }
  barrier();
  for (uint earlier = 0; earlier < gl_SubgroupID; ++earlier) {
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) before[channel] += subgroup_totals[earlier * kChannels + channel];
  }
  [[unroll]] for (int i = 0; i < kSamples; ++i) totals[(thread + 1) * kPitch + i] += before[i % kChannels] + changes[i];
  barrier();
}

// Where the totals up to a pixel are, counted from the group's first; -1 gives the zeros.
int totals_at(int pixel) { return pixel * kChannels + (pixel >> kRunBits) + kPitch; }

void write_row(int plane, int y, int x, int group_x) {
  const Axis along_x = work.x;
  const Sum rows = Sum(count_of(work.y, y)) * Sum(count_of(work.z, plane));
  const bool to_nearest = work.rounds_to_nearest != 0;
  const uint sign = kResultBytes == 1 ? 0 : work.result_sign;
  const int last = along_x.size - 1;
  // Windows that pass the row's end are not written, so they may stop anywhere.
  const int reach = min(last - group_x, kThreads * kRunPixels - 1);
  const bool repeats_edges = kReplicates && (x < along_x.radius || x + kRunPixels + along_x.radius > last);
  uint run[kResultWords];
  [[unroll]] for (int pixel = 0; pixel < kRunPixels; ++pixel) {
    const int left = x + pixel - along_x.radius;
    const int right = x + pixel + along_x.radius;
    const int through = totals_at(min(right - group_x, reach));
    const int before = totals_at(max(left - 1 - group_x, -1));
    Sum sums[kChannels];
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) sums[channel] = totals[through + channel] - totals[before + channel];
    if (repeats_edges) {
      [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
        sums[channel] += Sum(max(-left, 0)) * totals[totals_at(0) + channel] +
                         Sum(max(right - last, 0)) * (totals[totals_at(reach) + channel] - totals[totals_at(reach - 1) + channel]);
      }
    }
    const uvec4 samples = average(sums, rows * Sum(count_of(along_x, min(x + pixel, last))), to_nearest, sign);
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) SET_SAMPLE(run, kResultBytes, pixel * kChannels + channel, samples[channel]);
  }
  write_run(work.job.result, plane, y, x, run);
}

void main() {
  const uint group = begin_work();
  const int strip = int(group / work.tiles % (2 * work.starts));
  const int plane = work.job.front + int(group / work.tiles / (2 * work.starts));
  const int start = start_row(strip / 2);
  const int step = strip % 2 == 0 ? -1 : 1;
  const int rows = step > 0 ? min(work.strip_rows, work.job.bottom - start) : start - work.job.top - strip * work.strip_rows;
  if (rows <= 0) return;

  const int thread = find_thread();
  const bool ends_subgroup = thread == subgroupMax(thread);
  const int tile_x = int(group % work.tiles) * work.tile_runs * kRunPixels;
  const int group_x = max(tile_x - work.margin_runs * kRunPixels, 0);
  const int x = group_x + thread * kRunPixels;
  const bool writes = x >= tile_x && x < min(tile_x + work.tile_runs * kRunPixels, work.x.size);
  const Axis along_y = work.y;
  const uint sign = work.source_sign;

  Sum changes[kSamples];
  [[unroll]] for (int i = 0; i < kSamples; ++i) changes[i] = 0;
  if (work.memory == 0) {
    add_rows(plane, x, start - along_y.radius, start + along_y.radius, 1, changes);
  } else if (x < work.x.size) {
    const uint64_t row = uint64_t(plane - work.job.front) * work.starts + strip / 2;
    Sums sums = Sums(work.memory + (row * work.runs * kSamples + x * kChannels) * (SUM_BITS / 8));
    [[unroll]] for (int i = 0; i < kSamples; ++i) changes[i] = sums.at[i];
  }
  [[unroll]] for (int i = 0; i < kSamples; ++i) totals[(thread + 1) * kPitch + i] = 0;
  if (thread < kChannels) totals[totals_at(-1) + thread] = 0;

  uint entering[kSourceWords];
  uint leaving[kSourceWords];
  // The first turn only takes in the start's sums. Each reads the rows of the next.
  for (int turn = 0, y = step > 0 ? start - 1 : start; turn <= rows; ++turn, y += step) {
    read_run(work.job.source, plane, turn < rows ? source_of(along_y, y + step * (along_y.radius + 1)) : -1, x, entering);
    read_run(work.job.source, plane, turn < rows && turn > 0 ? source_of(along_y, y - step * along_y.radius) : -1, x, leaving);
    add_to_totals(thread, ends_subgroup, changes);
    if (turn > 0 && writes) {
      // `y` is never negative. Unless `x` seems to change, a compiler keeps every pixel's offsets and
      // counts in registers from row to row, and few threads fit.
      write_row(plane, y, x + (y >> 31), group_x);
    }
    [[unroll]] for (int i = 0; i < kSamples; ++i) changes[i] = term_of(entering, i, sign) - term_of(leaving, i, sign);
  }
}
