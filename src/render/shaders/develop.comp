// From light to sRGB bytes. The source is the bloom.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/picture_step.glsl"

const float kBloomShare = 0.06;

// Each channel of a slightly greyer colour goes through an S-curve, as on film, so that bright
// colours turn white and keep their hue. Middle grey stays as it is.
vec3 tone_mapped(vec3 light) {
  const float kGrey = 0.18, kContrast = 1.32, kBleed = 0.12;
  const vec3 exposed = pow(mix(light, vec3(luminance(light)), kBleed) / kGrey, vec3(kContrast));
  const vec3 developed = exposed / (exposed + (1.0 - kGrey) / kGrey);
  return clamp(mix(vec3(luminance(developed)), developed, 1.0 / (1.0 - kBleed)), 0.0, 1.0);
}

vec3 to_srgb(vec3 light) {
  return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
  if (!has_pixel()) return;
  const vec3 sharp = unpack_halves(Pairs(frame.radiance).at[own_index()]).rgb;
  const vec3 light = mix(sharp, source_at(vec2(0)), kBloomShare) * frame.exposure;
  // Half a step of noise keeps bands out of the sky.
  const float dither = (float(scrambled(own_index()) & 255u) / 255.0 - 0.5) / 255.0;
  const vec3 color = to_srgb(tone_mapped(max(light, 1e-9))) + dither;
  Words(pass.target).at[own_index()] = packUnorm4x8(vec4(pass.is_bgra != 0 ? color.bgr : color, 1));
}
