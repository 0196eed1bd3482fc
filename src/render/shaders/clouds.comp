// Marches through the layer of clouds, at half the picture's size. Each pixel gets their light, and
// the share of the sky behind that is left.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/pixels.glsl"
#include "render/shaders/sky.glsl"

const int kSteps = 56;
const float kExtinction = 0.016;  // For each metre.
const float kBillowPeriod = 3000.0;
const float kBillowSlices = 6.0;
const float kBillowDepth = 0.75;

// Noise in three dimensions, from slices that are far apart in the texture.
float billows_at(vec2 place, float height, float blur) {
  const float slice = floor(height * kBillowSlices);
  const vec2 point = place / kBillowPeriod + slice * vec2(0.37, 0.23);
  return mix(textureLod(noise, point, blur).y, textureLod(noise, point + vec2(0.37, 0.23), blur).y,
             smoothstep(0.0, 1.0, fract(height * kBillowSlices)));
}

float density_at(vec2 place, float height, float blur) {
  const float room = min(cloud_top(place, 0.0), 1.25) - 1.1 * square(height) - 0.3 * ramp(0.12, 0.0, height);
  if (room <= -0.1) return 0.0;
  const float lumps = kBillowDepth * (billows_at(place, height, blur) - 0.72);
  const float wisps = textureLod(noise, (place + 900.0 * height) / 1300.0, blur + 1.0).w - 0.5;
  return saturate(5.0 * (room + min(lumps, 2.0 * (room + 0.1)) + 0.3 * wisps)) * ramp(-0.1, 0.0, room);
}

vec4 clouds_towards(vec3 direction, float jitter) {
  const float near = distance_to_height(kCloudBase, direction.y);
  const float stride = (distance_to_height(kCloudBase + kCloudThickness, direction.y) - near) / kSteps;
  const float blur = max(log2(stride / 50.0), 0.0);
  const vec3 to_sun = frame.light.to_sun;

  vec4 sum = vec4(0, 0, 0, 1);
  for (int step = 0; step < kSteps && sum.a > 0.02; ++step) {
    const float height = (float(step) + jitter) / kSteps;
    const vec2 place = cloud_place(direction, near + stride * (float(step) + jitter));
    const float density = density_at(place, height, blur);
    if (density <= 0.0) continue;
    const float close = density_at(place + 110.0 * to_sun.xz, height + 110.0 * to_sun.y / kCloudThickness, blur);
    const float beyond = cloud_top(place + 420.0 * to_sun.xz, 1.0) - height - 420.0 * to_sun.y / kCloudThickness;
    const float taken = sum.a * (1.0 - exp(-kExtinction * density * stride));
    sum += vec4(cloud_light(direction, 1.3 * close + 3.0 * max(beyond, 0.0), height), -1.0) * taken;
  }
  return mix(vec4(0, 0, 0, 1), vec4(sum.rgb, max(sum.a - 0.02, 0.0) / 0.98), cloud_clarity(near));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  const ivec2 size = (frame.size + 1) / 2;
  if (any(greaterThanEqual(pixel, size))) return;
  const vec3 direction = normalize(ray_at(2.0 * vec2(pixel) + 1.0));
  // Any square of four pixels has all four jitters, and `solids.comp` averages such squares.
  const float jitter = (float((pixel.x ^ pixel.y) & 1) * 2.0 + float(pixel.y & 1) + 0.5) / 4.0;
  Pairs(frame.clouds).at[pixel.y * size.x + pixel.x] =
      pack_halves(direction.y > 0.0 ? clouds_towards(direction, jitter) : vec4(0, 0, 0, 1));
}
