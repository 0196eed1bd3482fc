// The water's surface under a pixel. The computed grids give its shape. Waves too short for them
// are painted on from a texture, and what is too short for the pixel becomes roughness.
#include "render/shaders/sea_levels.glsl"

// The slopes along x and z of one octave of waves, and the same a quarter of a period later.
layout(binding = 8) uniform sampler2D ripples;

// A footprint is filtered as if it were at most this much longer than wide.
const float kMostStretch = 3.0;

struct WaterSurface {
  vec2 slope;
  float variance;  // Of the slopes within the pixel.
  float painted_variance;  // Of all that the grids leave out.
  float foam;
  float stirred;  // By a ship, which leaves bubbles under the surface.
};

vec4 level_sample(int level, vec2 rest, vec2 stride) {
  if (level >= frame.sea_levels) return vec4(0);
  const SeaLevel own = frame.levels[level];
  const ivec2 size = ivec2(frame.sea_side);
  return 0.5 * (sample_halves(own.surface, size, (rest - own.origin - stride) / own.spacing) +
                sample_halves(own.surface, size, (rest - own.origin + stride) / own.spacing));
}

// As a fraction, of the level whose cells suit the place and the footprint.
float level_at(vec2 rest, float footprint) {
  const float far = level_distance(rest);
  const int level = clamp(int(ceil(log2(far / frame.levels[0].reach + 1e-9))), 0, frame.sea_levels - 1);
  const float by_footprint = log2(footprint / frame.levels[0].spacing);
  return min(max(float(level) + morph_of(level, far), by_footprint), float(frame.sea_levels));
}

float noise_at(vec2 rest, float period, float footprint, int channel) {
  const float blur = log2(footprint * float(textureSize(noise, 0).x) / period);
  return textureLod(noise, (rest + frame.eye.xz) / period, blur)[channel];
}

void add_ripples(inout WaterSurface surface, vec2 rest, float footprint, float level) {
  const float spacing = frame.levels[0].spacing * exp2(level);
  const float past_grids = ramp(float(frame.sea_levels - 1), float(frame.sea_levels), level);
  // Gusts roughen the water in patches, and a wake smooths it.
  const float gust = (0.45 + 1.1 * smoothstep(0.25, 0.75, noise_at(rest, 1024.0, footprint, 0))) *
                     (1.0 - 0.5 * saturate(6.0 * surface.stirred));
  for (int index = 0; index < kOctaves; ++index) {
    const Octave octave = frame.octaves[index];
    const float missing = max(past_grids, ramp(6.0, 2.5, octave.wavelength / spacing));
    const float variance = square(octave.wind_slope * gust) + square(octave.sea_slope) * missing;
    const float kept = ramp(2.0, 6.0, octave.wavelength / footprint);
    surface.painted_variance += variance;
    surface.variance += variance * (1.0 - 0.9 * square(kept));
    if (variance * kept < 1e-7) continue;

    const mat2 turn = mat2(octave.turn.x, -octave.turn.y, octave.turn.y, octave.turn.x);
    const vec4 waves = textureLod(ripples, turn * rest + octave.offset, 0.0);
    const vec2 slope = waves.xy * octave.phase.x + waves.zw * octave.phase.y;
    surface.slope += slope * turn * (kRippleWaves * octave.wavelength * sqrt(variance) * kept);
  }
}

// `stride` is from the pixel's middle to its edge, along the way that it is longest on the water.
WaterSurface water_surface(vec2 rest, float width, vec2 stride) {
  const float footprint = max(width, 2.0 * length(stride) / kMostStretch);
  const float level = level_at(rest, footprint);
  vec4 grids = level_sample(int(level), rest, 0.5 * stride);
  if (fract(level) > 0.0) grids = mix(grids, level_sample(int(level) + 1, rest, 0.5 * stride), fract(level));

  WaterSurface surface = WaterSurface(grids.xy, 0.0, 0.0, 0.0, grids.w);
  const float breaking = saturate(0.6 * (grids.z - frame.breaking));
  const float amount = max(0.9 * sqrt(breaking), 0.85 * pow(grids.w, 0.6));
  if (amount > 0.01) {
    const float lace = 0.45 * noise_at(rest, 32.0, footprint, 2) + 0.3 * noise_at(rest, 64.0, footprint, 3) +
                       0.4 * noise_at(rest, 8.0, footprint, 2) - 0.07;
    const float softness = 0.12 + 0.3 * saturate(footprint);
    surface.foam = smoothstep(-softness, softness, lace - 0.95 + 0.8 * amount) * saturate(4.0 * amount);
  }
  add_ripples(surface, rest, footprint, level);
  return surface;
}
