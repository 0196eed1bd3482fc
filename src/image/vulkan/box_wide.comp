// The box blur for windows that are too wide for a group's shared memory. The method is that of
// box_slide.comp, but a group keeps its row of sums, and their totals, in global memory.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "image/vulkan/box_work.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) coherent buffer Row { Sum at[]; };

shared Sum thread_totals[kThreads * kChannels];

int thread = int(gl_LocalInvocationIndex);

// Adds rows to the column sums of this thread's runs.
void change_columns(int plane, ivec2 runs, int first, int end, int times, bool is_first, Row columns) {
  for (int run = runs.x; run < runs.y; ++run) {
    Sum sums[kSamples];
    [[unroll]] for (int i = 0; i < kSamples; ++i) sums[i] = is_first ? 0 : columns.at[run * kSamples + i];
    add_rows(plane, run * kRunPixels, first, end, times, sums);
    [[unroll]] for (int i = 0; i < kSamples; ++i) columns.at[run * kSamples + i] = sums[i];
  }
}

void total_up(ivec2 pixels, Row columns, Row totals) {
  Sum sums[kChannels];
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) sums[channel] = 0;
  for (int x = pixels.x; x < pixels.y; ++x) {
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) sums[channel] += columns.at[x * kChannels + channel];
  }
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
    thread_totals[thread * kChannels + channel] = sums[channel];
    sums[channel] = 0;
  }
  barrier();
  for (int earlier = 0; earlier < thread; ++earlier) {
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) sums[channel] += thread_totals[earlier * kChannels + channel];
  }
  for (int x = pixels.x; x < pixels.y; ++x) {
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) totals.at[x * kChannels + channel] = sums[channel] += columns.at[x * kChannels + channel];
  }
}

void write_row(int plane, int y, Row columns, Row totals) {
  const Axis along_x = work.x;
  const Raster result = work.job.result;
  const int last = along_x.size - 1;
  const Sum rows = Sum(count_of(work.y, y)) * Sum(count_of(work.z, plane));
  for (int x = thread; x <= last; x += kThreads) {
    const int left = x - along_x.radius;
    const int right = x + along_x.radius;
    Sum sums[kChannels];
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
      sums[channel] = totals.at[min(right, last) * kChannels + channel] - (left > 0 ? totals.at[(left - 1) * kChannels + channel] : 0);
      if (kReplicates) {
        sums[channel] += Sum(max(-left, 0)) * columns.at[channel] + Sum(max(right - last, 0)) * columns.at[last * kChannels + channel];
      }
    }
    const uvec4 samples = average(sums, rows * Sum(count_of(along_x, x)), work.rounds_to_nearest != 0, work.result_sign);
    [[unroll]] for (int channel = 0; channel < kChannels; ++channel) store_bits(sample_in(result, row_of(result, plane, y), x, channel), kResultBytes, samples[channel]);
  }
}

void meet() {
  memoryBarrierBuffer();
  barrier();
}

void main() {
  const uint group = begin_work();
  const int plane = work.job.front + int(group / work.starts);
  const int top = work.job.top + int(group % work.starts) * work.strip_rows;
  const int radius = work.y.radius;
  const uint64_t row_bytes = uint64_t(work.runs) * kSamples * 8;
  Row columns = Row(work.memory + 2 * group * row_bytes);
  Row totals = Row(work.memory + (2 * group + 1) * row_bytes);
  const ivec2 runs = min(ivec2(thread, thread + 1) * ((work.runs + kThreads - 1) / kThreads), work.runs);
  for (int y = top; y < min(top + work.strip_rows, work.job.bottom); ++y) {
    change_columns(plane, runs, y == top ? y - radius : y + radius, y + radius + 1, 1, y == top, columns);
    total_up(runs * kRunPixels, columns, totals);
    meet();
    write_row(plane, y, columns, totals);
    meet();
    change_columns(plane, runs, y - radius, y - radius + 1, -1, false, columns);
  }
}
