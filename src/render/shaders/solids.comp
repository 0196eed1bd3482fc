// Lights the samples that are solids or sky. Those of one triangle are lit once.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/pixels.glsl"
#include "render/shaders/sky.glsl"
#include "render/shaders/surfaces.glsl"

const float kSunRadius = 0.0065;

float openness_at(ivec2 pixel, float depth) {
  vec2 sum = vec2(0.8, 1.0) * 1e-3;
  for (int y = -1; y <= 2; ++y) {
    for (int x = -1; x <= 2; ++x) {
      const ivec2 other = clamp(pixel + ivec2(x, y), ivec2(0), frame.size - 1);
      const vec2 found = unpackHalf2x16(Words(frame.depths).at[index_of(other)]);
      sum += vec2(found.y, 1.0) * saturate(1.0 - 25.0 * abs(found.x * kDepthUnit / depth - 1.0));
    }
  }
  return sum.x / sum.y;
}

vec3 lit_solid(vec3 position, vec4 first, vec4 second, float open) {
  const vec3 color = first.rgb * first.rgb;
  const float metallic = second.w / kMostMetal;
  const float roughness = max(first.a, 0.12);
  const vec3 normal = normal_in(second);
  const vec3 to_eye = -normalize(position);
  const float facing = max(dot(normal, to_eye), 1e-3);
  const vec3 diffuse = color * (1.0 - metallic);
  const vec3 mirror = mix(vec3(0.04), color, metallic);

  const vec3 reflected = reflect(-to_eye, normal);
  const vec3 sharp = mix(frame.light.ambient[3].rgb, clear_sky(reflected), ramp(-0.1, 0.05, reflected.y));
  const vec3 gloss = mix(mirror, max(mirror, vec3(square(1.0 - roughness))), grazing_share(facing));
  vec3 radiance = open * (diffuse * ambient_light(normal) +
                          gloss * mix(sharp, ambient_light(reflected), ramp(0.15, 0.6, roughness)));

  const float to_light = dot(normal, frame.light.to_sun);
  if (to_light > 0.0) {
    const vec3 between = normalize(to_eye + frame.light.to_sun);
    const float alpha = square(roughness);
    const float facets = square(alpha / (1.0 + square(dot(normal, between)) * (square(alpha) - 1.0)));
    const vec3 glint = facets * visibility(to_light, facing, alpha) *
                       mix(mirror, vec3(1), grazing_share(dot(to_eye, between)));
    radiance += (diffuse * mix(0.7, 1.0, open) + glint) * frame.light.sunlight *
                (to_light / kPi * sunlit_share(position, normal));
  }
  return through_haze(radiance, -to_eye, length(position));
}

vec3 lit_sky(ivec2 pixel) {
  vec3 direction = normalize(ray_at(vec2(pixel) + 0.5));
  direction.y = max(direction.y, 0.0);
  const float off_sun = distance(direction, frame.light.to_sun) / kSunRadius;
  const vec3 sky = clear_sky(direction) + frame.light.sunlight * 40.0 * ramp(1.1, 0.9, off_sun);
  vec4 clouds = vec4(0);
  for (int corner = 0; corner < 4; ++corner) {
    const vec2 point = (vec2(pixel) + 0.5) / 2.0 - vec2(corner & 1, corner >> 1);
    clouds += sample_halves(frame.clouds, (frame.size + 1) / 2, point) / 4.0;
  }
  return sky * clouds.a + clouds.rgb;
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!is_in_picture(pixel)) return;

  vec4 firsts[kSamples], seconds[kSamples];
  float depths[kSamples];
  uint waiting = 0;
  float sky_samples = 0.0;
  for (int index = 0; index < kSamples; ++index) {
    firsts[index] = texelFetch(first_samples, pixel, index);
    seconds[index] = texelFetch(second_samples, pixel, index);
    depths[index] = depth_at(pixel, index);
    if (depths[index] == 0.0) sky_samples += 1.0;
    else if (!is_water(seconds[index])) waiting |= 1u << index;
  }

  vec4 sum = vec4(0);
  while (waiting != 0) {
    const int own = findLSB(waiting);
    const float depth = depths[own];
    uint alike = 1u << own;
    for (int index = 0; index < kSamples; ++index) {
      if (firsts[index] == firsts[own] && seconds[index] == seconds[own] &&
          abs(depths[index] - depth) < 0.01 * depth)
        alike |= waiting & 1u << index;
    }
    waiting &= ~alike;
    const vec3 radiance = lit_solid(ray_at(sample_point(pixel, own)) * depth, firsts[own], seconds[own],
                                    openness_at(pixel, depth));
    sum += vec4(radiance, 1) * weight_of(radiance) * float(bitCount(alike));
  }
  if (sky_samples > 0.0) {
    const vec3 radiance = lit_sky(pixel);
    sum += vec4(radiance, 1) * weight_of(radiance) * sky_samples;
  }
  Pairs(frame.solids).at[index_of(pixel)] = pack_halves(vec4(min(sum.rgb / max(sum.a, 1e-9), 6e4), sum.a));
}
