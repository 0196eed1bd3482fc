// gpu/float_box/tile-inl.h on Vulkan.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"

layout(constant_id = 1) const int kChannels = 1;
layout(constant_id = 2) const bool kIsLong = false;
layout(constant_id = 3) const bool kFuses = false;
const int kThreadSamples = 8;  // As in float_box.cc.
const int kType = 8;
const float kTermScale = 1.0 / 549755813888.0;  // As in float_box.h.

#include "image/gpu/addresses-inl.h"
#include "image/gpu/float_box/records-inl.h"
#include "image/vulkan/samples.glsl"

#define TWINBIT_ROUTINE
#define TWINBIT_UNROLLED [[unroll]]
#define TWINBIT_CAST(Type, value) Type(value)

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work { TileWork value; };

shared float tile[2 * kThreads * kThreadSamples];
TileWork work;
int thread = int(gl_LocalInvocationIndex);
TilePlace place;
float own[kThreadSamples];

void sync_group() { barrier(); }
int highest_bit(int value) { return findMSB(value); }
precise float plus(float a, float b) { return a + b; }
precise float times(float a, float b) { return a * b; }
precise float fused(float a, float b, float c) { return fma(a, b, c); }
float magnitude(float value) { return abs(value); }
float rough_inverse(float value) { return 1 / value; }
float binade_of(float value) { return intBitsToFloat(floatBitsToInt(value) & kInfinity); }
float settled(float value) { return intBitsToFloat(settle(value)); }
float divided(float dividend, float divisor) { return intBitsToFloat(divide(floatBitsToInt(dividend), floatBitsToInt(divisor))); }
float load_float(int64_t address) { return uintBitsToFloat(load_bits(address, 4)); }
void store_float(int64_t address, float value) { store_bits(address, 4, floatBitsToUint(value)); }

#include "image/gpu/float_box/tile-inl.h"

void main() {
  uint group;
  work = Work(find_work(group)).value;
  blur_tile(int(group));
}
