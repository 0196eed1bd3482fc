// The items of one draw call. They are parts, or characters if SKINNED is defined.
#include "render/shaders/frame.glsl"

layout(push_constant, scalar) uniform BatchBlock { BatchRecord batch; };

ARRAY_OF(PartRecord, Parts, 16);

mat3x4 matrix_at(uint64_t matrices, uint index) {
  Rows rows = Rows(matrices + uint64_t(index) * 48);
  return mat3x4(rows.at[0], rows.at[1], rows.at[2]);
}

vec3 moved(mat3x4 rows, vec4 point) { return point * rows; }

// The part's matrix becomes that from its shape to the eye.
PartRecord placed_part(uint index) {
  PartRecord part = Parts(batch.items).at[index];
  const mat3x4 body = matrix_at(frame.bodies, part.body);
  const mat3x4 rows = mat4(part.rows[0], part.rows[1], part.rows[2], vec4(0, 0, 0, 1)) * body;
  part.rows = vec4[](rows[0], rows[1], rows[2]);
  part.scale *= length(body[0].xyz);
  return part;
}

mat3x4 rows_of(PartRecord part) { return mat3x4(part.rows[0], part.rows[1], part.rows[2]); }

uint word_of(uint view, uint detail, uint item) {
  return (view * kDetails + detail) * batch.words + item / 32;
}
