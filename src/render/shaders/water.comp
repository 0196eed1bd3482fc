// Lights the water, and joins it to the lit solids.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/water_pixels.glsl"
#include "render/shaders/surfaces.glsl"

const vec3 kDeepColor = vec3(0.006, 0.030, 0.046);
const vec3 kThinColor = vec3(0.03, 0.20, 0.19);  // Of crests that light shines through.
const vec3 kFoamColor = vec3(0.82);
const float kSunVariance = 4e-5;  // Its disc, as slopes.

// One ray a pixel is noisy, so each takes its neighbours' too.
vec4 mirrored_solids(ivec2 pixel) {
  vec4 sum = vec4(0);
  float weights = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const ivec2 other = clamp(pixel + ivec2(x, y), ivec2(0), frame.size - 1);
      const vec4 found = unpack_halves(Pairs(frame.mirrors).at[index_of(other)]);
      const float weight = found.a < 0.0 ? 0.0 : float((3 - abs(x)) * (2 - abs(y)));
      sum += found * weight;
      weights += weight;
    }
  }
  return sum / weights;
}

vec3 mirrored_light(ivec2 pixel, vec3 direction, float spread) {
  // The facets that a low eye sees lean towards it, and mirror a higher sky.
  direction.y = length(vec2(direction.y, 0.8 * spread));
  const vec4 solids = mirrored_solids(pixel);
  return blurred_sky(normalize(direction), 2.5 + 12.0 * spread) * (1.0 - solids.a) + solids.rgb;
}

// Slopes on a sea are close to Gaussian, as Cox and Munk found.
float glitter(vec3 normal, vec3 to_eye, float variance) {
  const vec3 between = normalize(to_eye + frame.light.to_sun);
  const float cosine2 = max(square(dot(normal, between)), 1e-4);
  const float facets = exp((cosine2 - 1.0) / (cosine2 * variance)) / (kPi * variance * square(cosine2));
  const float to_light = max(dot(normal, frame.light.to_sun), 0.0);
  return facets * to_light * visibility(to_light, max(dot(normal, to_eye), 0.0), sqrt(variance)) *
         mix(0.02, 1.0, grazing_share(dot(to_eye, between)));
}

// What comes up from within the water.
vec3 body_light(WaterPixel water, vec3 position, vec3 to_eye, vec3 sunlight) {
  const float crest = saturate(0.3 + (position.y + frame.eye.y) / frame.wave_height);
  const float against_sun = square(saturate(0.5 - 0.5 * dot(to_eye, frame.light.to_sun)));
  const float steep = saturate(2.5 * (dot(water.normal, to_eye) - to_eye.y));
  const float thin = crest * saturate(frame.wave_height / 3.0) * (0.1 + 0.7 * against_sun * steep);
  // Light spreads under water, so shadows are weak there.
  const vec3 entering = mix(frame.light.sunlight, sunlight, 0.7) * (frame.light.to_sun.y + thin) / kPi;
  return mix(kDeepColor, kThinColor, saturate(thin + 0.9 * sqrt(water.stirred))) *
         (frame.light.ambient[2].rgb + entering);
}

vec3 lit_water(ivec2 pixel, int index) {
  const WaterPixel water = unpacked(Pairs(frame.radiance).at[index_of(pixel)]);
  const vec3 position = ray_at(sample_point(pixel, index)) * depth_at(pixel, index);
  const vec3 to_eye = -normalize(position);
  const vec3 sunlight = frame.light.sunlight * sunlit_share(position, vec3(0, 1, 0));

  vec3 radiance = mix(body_light(water, position, to_eye, sunlight),
                      mirrored_light(pixel, reflect(-to_eye, water.normal), water.spread),
                      mix(0.02, 1.0, grazing_share(dot(water.normal, to_eye))));
  radiance += sunlight * min(glitter(water.normal, to_eye, square(water.spread) + kSunVariance), 12.0);
  const float to_light = 0.15 + saturate(dot(water.normal, frame.light.to_sun));
  const vec3 foam = kFoamColor * (frame.light.ambient[2].rgb + sunlight * to_light / kPi);
  // Less haze than on land keeps the horizon a line.
  return through_haze(mix(radiance, foam, water.foam), -to_eye, 0.45 * length(position));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!is_in_picture(pixel)) return;
  const uint wet = wet_samples(pixel);
  vec4 light = unpack_halves(Pairs(frame.solids).at[index_of(pixel)]);
  if (wet != 0) {
    const vec3 water = lit_water(pixel, findLSB(wet));
    const float weight = weight_of(water) * float(bitCount(wet));
    light.rgb = mix(light.rgb, water, weight / (weight + light.a));
  }
  Pairs(frame.radiance).at[index_of(pixel)] = pack_halves(vec4(light.rgb, 0));
}
