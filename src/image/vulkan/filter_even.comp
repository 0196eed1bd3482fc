// A separable filter of bytes, where all outputs have the same weights, those are the same on both
// sides, and none is negative: a Gaussian blur, away from the image's edges.
//
// A group filters a tile's input rows along x into shared memory, and then along y. In both passes a
// thread makes a run of outputs, so it unpacks each sample once for many taps, and it adds the two
// samples that share a weight before it multiplies. Integer sums are exact in any order.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "image/vulkan/raster.glsl"

layout(constant_id = 1) const int kChannels = 1;
layout(constant_id = 2) const int kRunPixels = 16;
// At least the radii. Taps past a radius weigh 0.
layout(constant_id = 3) const int kReachX = 4;
layout(constant_id = 4) const int kReachY = 4;
layout(constant_id = 5) const bool kPremultiplies = false;
const int kType = 0;
const int kSourceChannels = kChannels;
const int kResultChannels = kChannels;
const int kSourceBytes = 1;
const int kResultBytes = 1;
const bool kIsTidy = true;
const int kColumns = 32;
const int kRows = 64;
const int kMostReach = 24;
const int kRowWords = kColumns * kChannels / 4;

#include "image/vulkan/runs.glsl"
#include "image/vulkan/samples.glsl"

// As filter_even.cc lays it out.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Job job;
  int left;
  int right;
  int first_source;  // The rows that may be read.
  int end_source;
  uint tile_columns;
  uint tile_rows;
  int x_weights[kMostReach + 1];  // From the centre outwards.
  int y_weights[kMostReach + 1];
};

struct Tile {
  int plane;
  int left;
  int top;
  int rows;
};

shared uint middle[(kRows + 2 * kReachY) * kRowWords];

const int kReach = kReachX > kReachY ? kReachX : kReachY;
uint weights[kReach + 1];
uint inputs[kRunPixels + 2 * kReach];

// The weights add up to 1 so nearly that this needs no clamp.
uint output_at(int index, int reach) {
  const int centre = index + reach;
  uint sum = (1 << kWeightBits - 1) + weights[0] * inputs[centre];
  [[unroll]] for (int tap = 1; tap <= reach; ++tap) sum += weights[tap] * (inputs[centre - tap] + inputs[centre + tap]);
  return sum >> kWeightBits;
}

int byte_of(uint word, int index) { return int(bitfieldExtract(word, index % 4 * 8, 8)); }

uint shifted(uint low, uint high, int bits) { return uint(packUint2x32(uvec2(low, high)) >> bits); }

// Each turn shifts its channel down into the first one's place, and what is made so far up. With the
// turns unrolled, the code outgrows a GPU's instruction cache.
void filter_run(Raster source, int plane, int y, int x, out uint run[kSourceWords]) {
  const int kSideRuns = (kReachX + kRunPixels - 1) / kRunPixels;
  const int kWords = (2 * kSideRuns + 1) * kSourceWords;
  uint words[kWords];
  [[unroll]] for (int side = 0; side <= 2 * kSideRuns; ++side) {
    read_run(source, plane, y, x + (side - kSideRuns) * kRunPixels, run);
    [[unroll]] for (int word = 0; word < kSourceWords; ++word) words[side * kSourceWords + word] = run[word];
  }
  [[unroll]] for (int word = 0; word < kSourceWords; ++word) run[word] = 0;
  [[dont_unroll]] for (int channel = kChannels - 1; channel >= 0; --channel) {
    [[unroll]] for (int i = 0; i < kRunPixels + 2 * kReachX; ++i) {
      const int first = (kSideRuns * kRunPixels - kReachX + i) * kChannels;
      const int last = first + kChannels - 1;
      const int value = byte_of(shifted(words[first / 4], words[min(first / 4 + 1, kWords - 1)], 8 * channel), first);
      inputs[i] = kPremultiplies && channel < kChannels - 1 ? premultiply(value, byte_of(words[last / 4], last)) : value;
    }
    [[unroll]] for (int word = kSourceWords - 1; word > 0; --word) run[word] = shifted(run[word - 1], run[word], 24);
    run[0] <<= 8;
    [[unroll]] for (int pixel = 0; pixel < kRunPixels; ++pixel) run[pixel * kChannels / 4] += output_at(pixel, kReachX) << pixel * kChannels % 4 * 8;
  }
}

void filter_rows(Work work, Tile tile) {
  const int kRuns = kColumns / kRunPixels;
  const Raster source = work.job.source;
  const int column = int(gl_LocalInvocationIndex % kRuns);
  [[unroll]] for (int tap = 0; tap <= kReachX; ++tap) weights[tap] = work.x_weights[tap];
  for (int row = int(gl_LocalInvocationIndex / kRuns); row < tile.rows + 2 * kReachY; row += kThreads / kRuns) {
    uint run[kSourceWords];
    filter_run(source, tile.plane, clamp(tile.top - kReachY + row, work.first_source, work.end_source - 1), tile.left + column * kRunPixels, run);
    [[unroll]] for (int word = 0; word < kSourceWords; ++word) middle[row * kRowWords + column * kSourceWords + word] = run[word];
  }
}

uint unpremultiplied(uint word) {
  uint result = 0;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    const int last = i / kChannels * kChannels + kChannels - 1;
    result += uint(i == last ? byte_of(word, i) : unpremultiply(byte_of(word, i), byte_of(word, last))) << 8 * i;
  }
  return result;
}

// A thread's run goes down, and is one word wide.
void filter_columns(Work work, Tile tile) {
  const Raster result = work.job.result;
  const int64_t corner = run_at(result, tile.plane, tile.top, tile.left);
  const int words = min(work.right - tile.left, kColumns) * kChannels / 4;
  [[unroll]] for (int tap = 0; tap <= kReachY; ++tap) weights[tap] = work.y_weights[tap];
  for (uint run = gl_LocalInvocationIndex; run / kRowWords * kRunPixels < tile.rows; run += kThreads) {
    const int column = int(run % kRowWords);
    const int top = int(run / kRowWords) * kRunPixels;
    uint results[kRunPixels];
    [[unroll]] for (int row = 0; row < kRunPixels; ++row) results[row] = 0;
    [[dont_unroll]] for (int bits = 24; bits >= 0; bits -= 8) {
      [[unroll]] for (int i = 0; i < kRunPixels + 2 * kReachY; ++i) inputs[i] = middle[(top + i) * kRowWords + column] >> bits & 0xff;
      [[unroll]] for (int row = 0; row < kRunPixels; ++row) results[row] = (results[row] << 8) + output_at(row, kReachY);
    }
    const int rows = column < words ? tile.rows - top : 0;
    int64_t at = corner + top * result.row_step + 4 * column;
    [[unroll]] for (int row = 0; row < kRunPixels; ++row, at += result.row_step) {
      if (row < rows) Word(uint64_t(at)).value = kPremultiplies ? unpremultiplied(results[row]) : results[row];
    }
  }
}

void main() {
  uint group;
  Work work = Work(find_work(group));
  const uint row = group / work.tile_columns;
  const int top = work.job.top + int(row % work.tile_rows) * kRows;
  const Tile tile = Tile(work.job.front + int(row / work.tile_rows), work.left + int(group % work.tile_columns) * kColumns, top,
                         min(work.job.bottom - top, kRows));
  filter_rows(work, tile);
  barrier();
  filter_columns(work, tile);
}
