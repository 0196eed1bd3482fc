// The clear sky is a table that the host makes. Clouds are a layer of noise in it.

layout(binding = 6) uniform sampler2D sky_table;
layout(binding = 7) uniform sampler2D noise;

const float kCloudBase = 1500.0;
const float kCloudThickness = 750.0;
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
  const float shape = textureLod(noise, place / kCloudPeriod, blur).x;
  return (shape - mix(0.82, 0.15, frame.light.clouds)) * 4.0;
}

vec2 cloud_place(vec3 direction, float far) {
  return frame.eye.xz + direction.xz * far + vec2(7.0, 2.0) * frame.time;
}

// The distance to a height over a round planet.
float distance_to_height(float height, float rise) {
  const float sunk = kPlanetRadius * rise;
  return 2.0 * kPlanetRadius * height / (sqrt(sunk * sunk + 2.0 * kPlanetRadius * height) + sunk);
}

// `shade` is how much cloud lies towards the sun, and `height` a share of the layer.
vec3 cloud_light(vec3 direction, float shade, float height) {
  const float kForward = 0.65;
  const float cosine = dot(direction, frame.light.to_sun);
  const float lining = pow(1.0 + square(kForward) - 2.0 * kForward * cosine, -1.5);
  return frame.light.cloud_sunlight * ((0.19 + 0.025 * lining) * exp(-shade) + 0.06 * exp(-0.2 * shade)) +
         frame.light.ambient[2].rgb * (0.75 + 0.45 * height);
}

// The share of a cloud that the air before it leaves to be seen.
float cloud_clarity(float far) { return exp(-far * (2.4e-5 + 0.15 * frame.light.extinction)); }

// The sky as waves mirror it, for which one soft sheet of cloud will do.
vec3 blurred_sky(vec3 direction, float blur) {
  const float far = distance_to_height(kCloudBase, direction.y);
  const float top = cloud_top(cloud_place(direction, far), blur);
  // Seen from the side, clouds hide more.
  const float cover = smoothstep(-0.7 * (1.0 - direction.y) - 0.1, 0.7, top);
  return mix(clear_sky(direction), cloud_light(direction, 1.0 + max(top, 0.0), 0.3),
             cover * cloud_clarity(far));
}
