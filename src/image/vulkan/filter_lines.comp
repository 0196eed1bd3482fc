// One pass of a filter along lines: see gpu/line_passes.h.
//
// A group streams its lines through shared memory, a round of inputs at a time. All threads of a team
// make the same outputs, each on lines of its own, so they share their weights, and one load of
// samples serves a whole run of outputs. Every sum goes in the definition's order.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"

layout(constant_id = 1) const int kType = 0;
layout(constant_id = 2) const int kChannels = 1;
layout(constant_id = 3) const int kRun = 1;
// As in LineCut.
const int kTeamThreads = 32;
const int kTeams = 4;
const int kRound = 16;
const int kLines = 4 / kChannels;
const int kSamples = kLines * kChannels;
// In staging, a thread takes one input of kStaged threads' lines, and kWeights of its team's run.
const int kStagers = kTeams * kTeamThreads / kRound;
const int kStaged = kTeamThreads / kStagers;
const int kWeights = (kRun + 1) / 2;
const int kWeightFours = (kRun + 3) / 4;
const bool kMayHaveAlpha = kChannels % 2 == 0;

#include "image/vulkan/samples.glsl"
#include "image/vulkan/taps.glsl"

// The weight of an input that is not among an output's taps. A float's 0 is never negative.
const int kNoWeight = kIsFloat ? ~0x7fffffff : 0;

struct Lines {
  int64_t origin;
  int64_t plane_step;
  int64_t line_step;
  int64_t pixel_step;
  int64_t channel_step;
};

// As filter_lines.cc lays it out.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Lines source;
  Lines result;
  TapList taps;
  WeightList weights;
  int first_output;
  int end_output;
  int lines;
  uint output_tiles;
  uint line_tiles;
  int premultiplies;
  int unpremultiplies;
};

// The padding spreads a round's inputs over the banks.
shared ivec4 round_samples[kRound][kTeamThreads + 1];
shared ivec4 round_weights[kTeams * kRound * kWeightFours];

int thread = int(gl_LocalInvocationIndex);
int lane = thread % kTeamThreads;
int team = thread / kTeamThreads;
// Each half of a team stages the weights of half of its run.
int first_member = lane / kRound * kWeights;

int64_t staged_lines[kStaged * kLines];
Taps staged_taps[kWeights];
// The next round is on its way to these while this one is summed.
uint fetched_samples[kStaged * kSamples];
int fetched_weights[kWeights];
ivec2 sums[kRun * kSamples];

void fetch(Lines source, WeightList weights, int first, int end) {
  const int pixel = first + thread % kRound;
  [[unroll]] for (int channel = 0; channel < kChannels; ++channel) {
    const int64_t offset = min(pixel, end - 1) * source.pixel_step + channel * source.channel_step;
    [[unroll]] for (int i = 0; i < kStaged * kLines; ++i) fetched_samples[i * kChannels + channel] = load_bits(staged_lines[i] + offset, kSampleBytes);
  }
  [[unroll]] for (int i = 0; i < kWeights; ++i) {
    const int tap = pixel - staged_taps[i].first;
    fetched_weights[i] = kNoWeight;
    if (tap >= 0 && tap < staged_taps[i].count) fetched_weights[i] = weights.at[staged_taps[i].weights + tap];
  }
}

void put(bool premultiplies) {
  [[unroll]] for (int staged = 0; staged < kStaged; ++staged) {
    ivec4 four = ivec4(0);
    [[unroll]] for (int i = 0; i < kSamples; ++i) {
      const int pixel = (i / kChannels * kStaged + staged) * kChannels;
      four[i] = sample_of(fetched_samples[pixel + i % kChannels]);
      if (premultiplies && i % kChannels < kChannels - 1) four[i] = premultiply(four[i], sample_of(fetched_samples[pixel + kChannels - 1]));
    }
    round_samples[thread % kRound][thread / kRound + staged * kStagers] = four;
  }
  ivec4 four = ivec4(0);
  [[unroll]] for (int i = 0; i < kWeights; ++i) four[i] = fetched_weights[i];
  if (first_member < kRun) round_weights[(team * kRound + thread % kRound) * kWeightFours + first_member / 4] = four;
}

// An infinite sample must not meet a weight of 0 that the definition does not have, so a float's
// inputs that only some of the run take are partial.
void add_inputs(int from, int to, bool is_partial) {
  for (int pixel = from; pixel < to; ++pixel) {
    const ivec4 samples = round_samples[pixel][lane];
    [[unroll]] for (int four = 0; four < kWeightFours; ++four) {
      const ivec4 weights = round_weights[(team * kRound + pixel) * kWeightFours + four];
      [[unroll]] for (int member = 0; member < min(kRun, 4); ++member) {
        if (is_partial && weights[member] == kNoWeight) continue;
        [[unroll]] for (int i = 0; i < kSamples; ++i) add_term(sums[(4 * four + member) * kSamples + i], weights[member], samples[i]);
      }
    }
  }
}

void write(Work work, int plane, int first_line, int first_output) {
  const Lines result = work.result;
  const bool unpremultiplies = kMayHaveAlpha && work.unpremultiplies != 0;
  const int members = work.end_output - first_output;
  const int lines = work.lines;
  int64_t pixels = result.origin + plane * result.plane_step + first_output * result.pixel_step;
  [[unroll]] for (int member = 0; member < kRun; ++member, pixels += result.pixel_step) {
    [[unroll]] for (int i = 0; i < kSamples; ++i) {
      const int line = first_line + i / kChannels * kTeamThreads + lane;
      const int last = i / kChannels * kChannels + kChannels - 1;
      int value = result_of(sums[member * kSamples + i]);
      if (unpremultiplies && i != last) value = unpremultiply(value, result_of(sums[member * kSamples + last]));
      if (member < members && line < lines) store_bits(pixels + line * result.line_step + i % kChannels * result.channel_step, kSampleBytes, uint(value));
    }
  }
}

void main() {
  uint group;
  Work work = Work(find_work(group));
  const int group_output = work.first_output + int(group % work.output_tiles) * kTeams * kRun;
  const int first_output = group_output + team * kRun;
  const int last_output = work.end_output - 1;
  const uint line_tile = group / work.output_tiles;
  const int first_line = int(line_tile % work.line_tiles) * kTeamThreads * kLines;
  const int plane = int(line_tile / work.line_tiles);
  TapList taps = work.taps;
  WeightList weights = work.weights;
  const Lines source = work.source;
  const bool premultiplies = kMayHaveAlpha && work.premultiplies != 0;
  const Taps last = taps.at[min(group_output + kTeams * kRun - 1, last_output)];
  const int begin = taps.at[group_output].first;
  const int end = last.first + last.count;
  const Taps front = taps.at[min(first_output, last_output)];
  const Taps back = taps.at[min(first_output + kRun - 1, last_output)];

  [[unroll]] for (int i = 0; i < kStaged * kLines; ++i) {
    staged_lines[i] = source.origin + plane * source.plane_step + min(first_line + thread / kRound + i * kStagers, work.lines - 1) * source.line_step;
  }
  [[unroll]] for (int i = 0; i < kWeights; ++i) staged_taps[i] = taps.at[min(first_output + first_member + i, last_output)];
  [[unroll]] for (int i = 0; i < kRun * kSamples; ++i) sums[i] = start_sum();
  fetch(source, weights, begin, end);
  for (int first = begin; first < end; first += kRound) {
    put(premultiplies);
    barrier();
    if (first + kRound < end) fetch(source, weights, first + kRound, end);
    const int from = max(front.first - first, 0);
    const int to = min(back.first + back.count - first, kRound);
    if (kIsFloat && kRun > 1 && (first + from < back.first || first + to > front.first + front.count)) {
      add_inputs(from, to, true);
    } else {
      add_inputs(from, to, false);
    }
    barrier();
  }
  write(work, plane, first_line, first_output);
}
