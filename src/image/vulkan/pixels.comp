// Gray, convert and normalize, for any type and any strides, with a few pixels for each thread.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "image/vulkan/raster.glsl"

layout(constant_id = 1) const int kType = 0;
layout(constant_id = 2) const int kSourceChannels = 1;
layout(constant_id = 3) const bool kNormalizes = false;
const int kPixelsPerThread = 4;

#include "image/vulkan/pixel_work.glsl"
#include "image/vulkan/samples.glsl"

int luma(Work work, int r, int g, int b) {
  if (kIsFloat) {
    precise float sum = work.reals[0] * intBitsToFloat(r) + work.reals[1] * intBitsToFloat(g) + work.reals[2] * intBitsToFloat(b);
    return settle(sum);
  }
  if (work.is_textbook != 0) return r * 3 / 10 + g * 6 / 10 + b / 10;
  const int sum = work.weights[0] * r + work.weights[1] * g + work.weights[2] * b + 32768;
  return kIsSigned ? sum >> 16 : int(uint(sum) >> 16);
}

int normalized(Work work, int value, int channel) {
  int unit = kIsFloat ? value : floatBitsToInt(float(value));
  if (!kIsFloat && !kIsSigned) unit = divide(unit, floatBitsToInt(float(kMost)));
  precise float centred = intBitsToFloat(unit) - work.reals[channel];
  return divide(floatBitsToInt(centred), floatBitsToInt(work.reals[4 + channel]));
}

void main() {
  uint group;
  Work work = Work(find_work(group));
  const Job job = work.job;
  [[unroll]] for (int i = 0; i < kPixelsPerThread; ++i) {
    const ivec3 at = place_of(work, group, kPixelsPerThread, i);
    if (at.y >= job.bottom) return;
    const int64_t from = row_of(job.source, at.z, at.y);
    const int64_t to = row_of(job.result, at.z, at.y);
    ivec4 pixel = ivec4(0);
    [[unroll]] for (int channel = 0; channel < kSourceChannels; ++channel) pixel[channel] = load_sample(sample_in(job.source, from, at.x, channel));
    [[unroll]] for (int channel = 0; channel < (kNormalizes ? kSourceChannels : 3); ++channel) {
      const int64_t address = sample_in(job.result, to, at.x, channel);
      if (kNormalizes) {
        store_bits(address, 4, uint(normalized(work, pixel[channel], channel)));
      } else if (channel < work.result_channels) {
        const int source = work.sources[channel];
        store_bits(address, kSampleBytes, uint(source < 0 ? luma(work, pixel.r, pixel.g, pixel.b) : pixel[source]));
      }
    }
  }
}
