// How much of the sky nearby solids hide from each pixel. Neighbours look in different directions,
// and `solids.comp` averages them.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/pixels.glsl"

const int kTaps = 12;
const float kGoldenAngle = 2.39996323;
// As a share of the picture's height.
const float kReach = 0.035;

float openness(ivec2 pixel, float depth, vec3 normal) {
  const vec3 position = ray_at(sample_point(pixel, 0)) * depth;
  const float pixels = kReach * float(frame.size.y);
  const float metres = 2.0 * pixels * frame.views[0].pixel_slope * depth;
  const float dither = dither_at(pixel);
  float hidden = 0.0;
  for (int tap = 0; tap < kTaps; ++tap) {
    const float angle = float(tap) * kGoldenAngle + 2.0 * kPi * dither;
    const float out_share = (float(tap) + fract(dither * 5.0)) / kTaps;
    const ivec2 other = pixel + ivec2(round((1.0 + pixels * square(out_share)) * vec2(cos(angle), sin(angle))));
    const float other_depth = is_in_picture(other) ? depth_at(other, 0) : 0.0;
    if (other_depth == 0.0) continue;
    const vec3 way = ray_at(sample_point(other, 0)) * other_depth - position;
    const float far = length(way);
    hidden += ramp(0.1, 1.0, dot(way, normal) / (far + 1e-9)) * saturate(1.0 - square(far / metres));
  }
  return square(saturate(1.0 - 1.3 * hidden / kTaps));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!is_in_picture(pixel)) return;
  const vec4 second = texelFetch(second_samples, pixel, 0);
  const float depth = is_water(second) ? 0.0 : depth_at(pixel, 0);
  const float open = depth > 0.0 ? openness(pixel, depth, normal_in(second)) : 1.0;
  Words(frame.depths).at[index_of(pixel)] = packHalf2x16(vec2(min(depth / kDepthUnit, 6e4), open));
}
