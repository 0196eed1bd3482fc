// What every shader of a frame may read.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "render/records.h"

layout(binding = 0, scalar) uniform FrameBlock { FrameRecord frame; };

#define ARRAY_OF(Type, Name, kAlignment) \
  layout(buffer_reference, scalar, buffer_reference_align = kAlignment) buffer Name { Type at[]; }

ARRAY_OF(float, Floats, 4);
ARRAY_OF(uint, Words, 4);
ARRAY_OF(uvec2, Pairs, 8);
ARRAY_OF(vec3, Triples, 4);
ARRAY_OF(vec4, Rows, 16);

const float kPi = 3.14159265;

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

uvec2 pack_halves(vec4 value) { return uvec2(packHalf2x16(value.xy), packHalf2x16(value.zw)); }
vec4 unpack_halves(uvec2 words) { return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y)); }

// Interpolates a picture of four halves a texel. Texels' middles are at whole numbers.
vec4 sample_halves(uint64_t picture, ivec2 size, vec2 point) {
  point = clamp(point, vec2(0), vec2(size - 1));
  const ivec2 low = ivec2(point);
  const ivec2 high = min(low + 1, size - 1);
  const vec2 share = point - vec2(low);
  Pairs texels = Pairs(picture);
  return mix(mix(unpack_halves(texels.at[low.y * size.x + low.x]),
                 unpack_halves(texels.at[low.y * size.x + high.x]), share.x),
             mix(unpack_halves(texels.at[high.y * size.x + low.x]),
                 unpack_halves(texels.at[high.y * size.x + high.x]), share.x), share.y);
}

vec2 signs_of(vec2 v) { return vec2(v.x < 0.0 ? -1.0 : 1.0, v.y < 0.0 ? -1.0 : 1.0); }

vec2 to_octahedron(vec3 normal) {
  normal /= abs(normal.x) + abs(normal.y) + abs(normal.z) + 1e-30;
  return normal.y >= 0.0 ? normal.xz : (1.0 - abs(normal.zx)) * signs_of(normal.xz);
}

vec3 from_octahedron(vec2 point) {
  const float up = 1.0 - abs(point.x) - abs(point.y);
  if (up < 0.0) point = (1.0 - abs(point.yx)) * signs_of(point);
  return normalize(vec3(point.x, up, point.y));
}

uint scrambled(uint bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return bits ^ bits >> 16;
}
