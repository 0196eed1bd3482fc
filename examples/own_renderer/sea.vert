#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

// As sea_grid writes it.
struct Vertex {
  vec3 position;
  vec3 normal;
};
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Vertices {
  Vertex at[];
};
layout(push_constant) uniform Grid {
  Vertices vertices;
  uint side;
};

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec3 normal;

const vec3 kEye = vec3(40, 6, 84);  // It looks north, towards row 0.

void main() {
  const uint row = gl_InstanceIndex + gl_VertexIndex % 2;
  const Vertex vertex = vertices.at[row * side + gl_VertexIndex / 2];
  from_eye = vertex.position - kEye;
  normal = vertex.normal;
  const float depth = -from_eye.z;
  gl_Position = vec4(2.25 * from_eye.x, -4 * from_eye.y - 0.75 * depth, depth - 0.1, depth);
}
