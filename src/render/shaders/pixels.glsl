// For passes with a thread for each pixel, after the rasteriser.
#include "render/shaders/frame.glsl"
#include "render/shaders/samples.glsl"

layout(local_size_x = kGroupWidth, local_size_y = kGroupThreads / kGroupWidth) in;

layout(binding = 1) uniform sampler2DMS first_samples;
layout(binding = 2) uniform sampler2DMS second_samples;
layout(binding = 3) uniform sampler2DMS depth_samples;

bool is_in_picture(ivec2 pixel) { return all(lessThan(uvec2(pixel), uvec2(frame.size))); }
int index_of(ivec2 pixel) { return pixel.y * frame.size.x + pixel.x; }

// Vulkan's standard places for four samples.
vec2 sample_point(ivec2 pixel, int index) {
  return vec2(pixel) + vec2(0x5173 >> 4 * index & 15, 0x7531 >> 4 * index & 15) / 8.0;
}

// Its part along `forward` is 1.
vec3 ray_at(vec2 point) {
  const vec2 side = point * 2.0 / vec2(frame.size) - 1.0;
  return frame.forward + side.x * frame.right + side.y * frame.down;
}

// Along `forward`; 0 for the sky.
float depth_at(ivec2 pixel, int index) {
  const float nearness = texelFetch(depth_samples, pixel, index).x;
  return nearness > 0.0 ? kNearPlane / nearness : 0.0;
}

// Each of sixteen values from 0 to 1 comes once in any square of 4 x 4 pixels.
float dither_at(ivec2 pixel) {
  const int mixed = pixel.x ^ pixel.y;
  return (float((mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1) + 0.5) / 16.0;
}

// Samples are averaged by this, so that one bright one does not undo the antialiasing.
float weight_of(vec3 radiance) { return 1.0 / (1.0 + luminance(radiance)); }

// Depths are kept in halves, whose largest is 65504.
const float kDepthUnit = 16.0;
