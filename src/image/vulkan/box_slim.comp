// gpu/slim_box/strips-inl.h on Vulkan.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"

layout(constant_id = 1) const int kSourceBytes = 1;
layout(constant_id = 2) const int kResultBytes = 1;
layout(constant_id = 3) const bool kWeighted = false;

#include "image/gpu/addresses-inl.h"
#include "image/gpu/slim_box/records-inl.h"
#include "image/vulkan/box_divide.glsl"

#define TWINBIT_ROUTINE
#define TWINBIT_UNROLLED [[unroll]]
#define TWINBIT_CAST(Type, value) Type(value)

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work { SlimWork value; };

shared Sum totals[kThreads * kRoundRows];
SlimWork work;
int thread = int(gl_LocalInvocationIndex);
SlimColumn column;

void sync_group() { barrier(); }
uint quotient_of(Sum dividend, Sum divisor) { return divide(dividend, divisor, high_reciprocal(divisor)); }

#include "image/gpu/slim_box/strips-inl.h"

void main() {
  uint group;
  work = Work(find_work(group)).value;
  blur_strips(group);
}
