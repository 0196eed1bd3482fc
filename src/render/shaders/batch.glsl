// The items of one draw call. They are parts, or characters if SKINNED is defined.
#include "render/shaders/frame.glsl"

layout(push_constant, scalar) uniform BatchBlock { BatchRecord batch; };

ARRAY_OF(PartRecord, Parts, 16);

mat3x4 matrix_at(uint64_t matrices, uint index) {
  Rows rows = Rows(matrices + uint64_t(index) * 48);
  return mat3x4(rows.at[0], rows.at[1], rows.at[2]);
}

vec3 moved(mat3x4 rows, vec4 point) { return point * rows; }

// The world's own matrix only moves. Doing that apart keeps a far scene's last bits.
vec3 from_world(vec3 point) {
  const mat3x4 world = matrix_at(frame.bodies, 0);
  return point + vec3(world[0].w, world[1].w, world[2].w);
}

uint word_of(uint view, uint detail, uint item) {
  return (view * kDetails + detail) * batch.words + item / 32;
}
