// Lights the water, with the lit solids mirrored in it, and joins the two.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/pixels.glsl"
#include "render/shaders/sky.glsl"
#include "render/shaders/surfaces.glsl"
#include "render/shaders/water_surface.glsl"

const vec3 kDeepColor = vec3(0.006, 0.030, 0.046);
const vec3 kThinColor = vec3(0.03, 0.20, 0.19);  // Of crests that light shines through.
const vec3 kFoamColor = vec3(0.82);
const float kSunVariance = 4e-5;  // Its disc, as slopes.
const int kMirrorSteps = 40;

// Walks the mirrored ray over the picture. The last part is how much to believe it.
vec4 mirrored_solid(ivec2 pixel, vec3 position, vec3 direction) {
  const vec4 from = frame.views[0].to_clip * vec4(position, 1);
  const vec4 way = frame.views[0].to_clip * vec4(direction, 0);
  const vec4 to = from + way * (way.w < 0.0 ? min(0.9 * from.w / -way.w, 5e3) : 5e3);
  // A point of the picture and the inverse of its depth, which both change evenly.
  const vec3 start = vec3((from.xy / from.w * 0.5 + 0.5) * vec2(frame.size), 1.0 / from.w);
  vec3 span = vec3((to.xy / to.w * 0.5 + 0.5) * vec2(frame.size), 1.0 / to.w) - start;
  span *= min(1.0, float(frame.size.y) / (length(span.xy) + 1e-3));

  float last_depth = from.w;
  for (int step = 0; step < kMirrorSteps; ++step) {
    const vec3 at = start + span * square((float(step) + 0.5 + dither_at(pixel)) / (kMirrorSteps + 0.5));
    if (!is_in_picture(ivec2(floor(at.xy)))) break;
    const int index = index_of(ivec2(at.xy));
    const float solid = unpackHalf2x16(Words(frame.depths).at[index]).x * kDepthUnit;
    const float depth = 1.0 / at.z;
    // A solid is taken to be thick, but nothing nearer than the water itself is mirrored.
    if (solid > 0.0 && solid < max(depth, last_depth) &&
        solid > max(0.85 * min(depth, last_depth), 0.98 * min(from.w, depth))) {
      const vec2 margins = min(at.xy, vec2(frame.size) - at.xy) / float(frame.size.y);
      return vec4(unpack_halves(Pairs(frame.solids).at[index]).rgb, saturate(30.0 * margins.y));
    }
    last_depth = depth;
  }
  return vec4(0);
}

vec3 mirrored_light(ivec2 pixel, vec3 position, vec3 direction, float spread) {
  // The facets that a low eye sees lean towards it, and mirror a higher sky.
  const vec3 lifted = normalize(vec3(direction.x, length(vec2(direction.y, 0.8 * spread)), direction.z));
  const vec4 solid = mirrored_solid(pixel, position, direction);
  return mix(blurred_sky(lifted, 2.5 + 12.0 * spread), solid.rgb, solid.a * (1.0 - spread));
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

// A low eye sees more of the slopes that face it, and none of those that turn far away.
vec3 seen_normal(WaterSurface surface, vec3 to_eye) {
  const vec3 normal = normalize(vec3(-surface.slope.x, 1, -surface.slope.y));
  const float facing = dot(normal, to_eye);
  const float seen = 0.5 * (facing + sqrt(square(facing) + 3.0 * surface.painted_variance));
  return normalize(normal + to_eye * (seen - facing));
}

vec3 lit_water(ivec2 pixel, int index) {
  const vec3 position = ray_at(sample_point(pixel, index)) * depth_at(pixel, index);
  const float far = length(position);
  const vec3 to_eye = -position / far;
  const float width = frame.views[0].pixel_slope * far;
  const vec2 stride = 0.5 * width / max(abs(to_eye.y), 0.004) * normalize(to_eye.xz + 1e-6);
  const vec2 shift = unpackHalf2x16(packUnorm4x8(texelFetch(first_samples, pixel, index)));
  const WaterSurface surface = water_surface(position.xz - shift, width, stride);

  const vec3 normal = seen_normal(surface, to_eye);
  const float spread = sqrt(surface.variance);
  const float facing = dot(normal, to_eye);
  vec3 mirrored = reflect(-to_eye, normal);
  mirrored.y = abs(mirrored.y);

  const vec3 sunlight = frame.light.sunlight * sunlit_share(position, vec3(0, 1, 0));
  const vec3 skylight = frame.light.ambient[2].rgb;
  const float crest = saturate(0.3 + (position.y + frame.eye.y) / frame.wave_height);
  const float against_sun = square(saturate(0.5 - 0.5 * dot(to_eye, frame.light.to_sun)));
  const float thin = crest * saturate(frame.wave_height / 3.0) * (0.12 + against_sun * saturate(2.5 * (facing - to_eye.y)));
  const vec3 body = mix(kDeepColor, kThinColor, saturate(thin + 0.9 * sqrt(surface.stirred))) *
                    (skylight + mix(frame.light.sunlight, sunlight, 0.7) * (frame.light.to_sun.y + thin) / kPi);

  vec3 radiance = mix(body, mirrored_light(pixel, position, mirrored, spread), mix(0.02, 1.0, grazing_share(facing)));
  radiance += sunlight * min(glitter(normal, to_eye, surface.variance + kSunVariance), 12.0);
  const vec3 foam = kFoamColor * (skylight + sunlight * (0.15 + saturate(dot(normal, frame.light.to_sun))) / kPi);
  return through_haze(mix(radiance, foam, surface.foam), -to_eye, 0.45 * far);
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!is_in_picture(pixel)) return;
  uint wet = 0;
  for (int index = 0; index < kSamples; ++index) {
    if (is_water(texelFetch(second_samples, pixel, index))) wet |= 1u << index;
  }
  vec4 light = unpack_halves(Pairs(frame.solids).at[index_of(pixel)]);
  if (wet != 0) {
    const vec3 water = lit_water(pixel, findLSB(wet));
    const float weight = weight_of(water) * float(bitCount(wet));
    light.rgb = mix(light.rgb, water, weight / (weight + light.a));
  }
  Pairs(frame.radiance).at[index_of(pixel)] = pack_halves(vec4(light.rgb, 0));
}
