// Places a vertex of a part, or skins one of a character straight from the computed palette.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/batch.glsl"

ARRAY_OF(Vertex, Vertices, 16);
ARRAY_OF(Influences, AllInfluences, 16);

#ifndef SHADOW
layout(location = 0) centroid out vec3 normal;
layout(location = 1) centroid out vec4 color;
layout(location = 2) out vec2 texture_point;
layout(location = 3) flat out uint finish;
#endif

#ifdef SKINNED
mat3x4 matrix_of(uint character, Influences own) {
  const vec4 weights = vec4(unpackUnorm2x16(own.weights.x), unpackUnorm2x16(own.weights.y));
  const uint first = character * batch.entries;
  mat3x4 sum = weights.x * matrix_at(batch.items, first + (own.entries.x & 0xffffu));
  if (weights.y > 0.0) sum += weights.y * matrix_at(batch.items, first + (own.entries.x >> 16));
  if (weights.z > 0.0) {
    sum += weights.z * matrix_at(batch.items, first + (own.entries.y & 0xffffu));
    sum += weights.w * matrix_at(batch.items, first + (own.entries.y >> 16));
  }
  return sum * (1.0 / dot(weights, vec4(1)));
}

vec3 tint_of(uint character, uint choice) {
  if (choice == 0) return vec3(1);
  Words table = Words(batch.choices);
  const uint pick = scrambled(character + table.at[choice + 1]) % table.at[choice];
  return unpackUnorm4x8(table.at[choice + 2 + pick]).xyz;
}
#endif

// By the inverse transpose, up to a factor.
vec3 turned_normal(mat3x4 rows, vec3 normal) {
  const vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  return normal * mat3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
}

void main() {
  const Vertex vertex = Vertices(batch.vertices).at[gl_VertexIndex];
#ifdef SKINNED
  const uint item = Words(batch.lists).at[gl_InstanceIndex];
  const mat3x4 rows = matrix_of(item, AllInfluences(batch.influences).at[gl_VertexIndex]);
  const vec3 position = frame.world_origin + moved(rows, vec4(vertex.position, 1));
#else
  const PartRecord part = Parts(batch.lists).at[gl_InstanceIndex];
  const mat3x4 rows = rows_of(part);
  const vec3 position = moved(rows, vec4(vertex.position, 1));
#endif
  gl_Position = frame.views[batch.view].to_clip * vec4(position, 1);

#ifndef SHADOW
  normal = turned_normal(rows, from_octahedron(unpackSnorm2x16(vertex.normal)));
  color = unpackUnorm4x8(vertex.color);
#ifdef SKINNED
  color.rgb *= tint_of(item, vertex.finish >> 20);
#else
  color.rgb *= unpackUnorm4x8(part.tint).rgb;
#endif
  normal *= inversesqrt(dot(normal, normal) + 1e-36);
  texture_point = vertex.texture_point;
  finish = vertex.finish;
#endif
}
