// What `water_mirror.comp` leaves for `water.comp`, in the pixel's own place in the radiance.
#include "render/shaders/pixels.glsl"
#include "render/shaders/sky.glsl"

struct WaterPixel {
  vec3 normal;
  float spread;  // Of the slopes within the pixel.
  float foam;
  float stirred;
};

uvec2 packed(WaterPixel water) {
  return uvec2(packSnorm2x16(water.normal.xz),
               packUnorm2x16(vec2(water.spread, 0)) |
                   packUnorm4x8(vec4(0, 0, water.foam, sqrt(water.stirred))));
}

WaterPixel unpacked(uvec2 words) {
  const vec2 level = unpackSnorm2x16(words.x);
  const vec4 bytes = unpackUnorm4x8(words.y);
  return WaterPixel(vec3(level.x, sqrt(saturate(1.0 - dot(level, level))), level.y),
                    unpackUnorm2x16(words.y).x, bytes.z, square(bytes.w));
}

// A bit for each sample that is water.
uint wet_samples(ivec2 pixel) {
  uint wet = 0;
  for (int index = 0; index < kSamples; ++index) {
    if (depth_at(pixel, index) > 0.0 && is_water(texelFetch(second_samples, pixel, index)))
      wet |= 1u << index;
  }
  return wet;
}
