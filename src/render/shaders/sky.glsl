// The clear sky is a table that the host makes. Clouds are marched through a layer above it.

layout(binding = 6) uniform sampler2D sky_table;
layout(binding = 7) uniform sampler2D noise;

const float kCloudBase = 1500.0;
const float kCloudThickness = 650.0;
const float kCloudPeriod = 21000.0;
const float kPlanetRadius = 6.36e6;

vec3 clear_sky(vec3 direction) {
  const vec2 level = direction.xz + 1e-6;
  const float facing = dot(normalize(level), normalize(frame.light.to_sun.xz + 1e-6));
  const vec2 point = sqrt(clamp(vec2(0.5 - 0.5 * facing, direction.y), 0.0, 1.0));
  const vec2 size = vec2(textureSize(sky_table, 0));
  return textureLod(sky_table, (point * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

vec3 through_haze(vec3 radiance, vec3 direction, float far) {
  // Blue is scattered a little more.
  const vec3 left = exp(-frame.light.extinction * far * vec3(0.8, 1.0, 1.3));
  return mix(clear_sky(vec3(direction.x, max(direction.y, 0.0), direction.z)), radiance, left);
}

// How high the cloud over a place is, as a share of the layer; below 0 where there is none.
float cloud_top(vec2 place, float blur) {
  const vec2 point = (place + vec2(7.0, 2.0) * frame.time) / kCloudPeriod;
  const float shape = textureLod(noise, point, blur).x;
  const float billows = textureLod(noise, point * 4.7, blur + 1.0).y;
  return (shape + 0.2 * (billows - 0.5) - mix(0.85, 0.2, frame.light.clouds)) * 3.6;
}

// The distance to a height over a round planet.
float distance_to_height(float height, float rise) {
  const float sunk = kPlanetRadius * rise;
  return 2.0 * kPlanetRadius * height / (sqrt(sunk * sunk + 2.0 * kPlanetRadius * height) + sunk);
}

float cloud_phase(float cosine, float forward) {
  return (1.0 - square(forward)) * pow(1.0 + square(forward) - 2.0 * forward * cosine, -1.5);
}

// The clouds' light, and the share of the sky behind them that is left.
vec4 clouds_towards(vec3 direction, int steps, float jitter, float blur) {
  const float near = distance_to_height(kCloudBase, direction.y);
  const float stride = (distance_to_height(kCloudBase + kCloudThickness, direction.y) - near) / steps;
  const float cosine = dot(direction, frame.light.to_sun);
  const vec3 sunlight = frame.light.cloud_sunlight * (0.2 + 0.045 * cloud_phase(cosine, 0.65));
  const vec3 skylight = frame.light.ambient[2].rgb;
  const float kToSun = 380.0;

  vec4 sum = vec4(0, 0, 0, 1);
  for (int step = 0; step < steps && sum.a > 0.02; ++step) {
    const float height = (float(step) + jitter) / steps;
    const vec2 place = frame.eye.xz + direction.xz * (near + stride * (float(step) + jitter));
    const float density = saturate((cloud_top(place, blur) - height) * 3.0);
    if (density <= 0.0) continue;
    const float cover = cloud_top(place + frame.light.to_sun.xz * kToSun, blur + 1.0) - height -
                        frame.light.to_sun.y * kToSun / kCloudThickness;
    const float shade = max(cover, 0.0) * 3.5 + density * 0.6;
    const vec3 light = sunlight * (0.8 * exp(-shade) + 0.2 * exp(-0.25 * shade)) +
                       skylight * (0.62 + 0.4 * height);
    const float taken = sum.a * (1.0 - exp(-0.007 * density * stride));
    sum += vec4(light, -1.0) * taken;
  }
  const float seen = exp(-near * (1.6e-5 + 0.15 * frame.light.extinction));
  return vec4(sum.rgb * seen, mix(1.0, max(sum.a - 0.02, 0.0) / 0.98, seen));
}
