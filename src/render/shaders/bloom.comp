// The glare of a lens: a pyramid of ever smaller pictures, which are then added on the way back.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/picture_step.glsl"

void main() {
  if (!has_pixel()) return;
  vec3 light = 0.25 * (source_at(vec2(-0.75, -0.75)) + source_at(vec2(0.75, -0.75)) +
                       source_at(vec2(-0.75, 0.75)) + source_at(vec2(0.75, 0.75)));
  if (pass.target_size.x > pass.source_size.x)
    light = mix(unpack_halves(Pairs(pass.target).at[own_index()]).rgb, light, 0.65);
  Pairs(pass.target).at[own_index()] = pack_halves(vec4(light, 0));
}
