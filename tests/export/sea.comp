// `displace`, by way of the include that a game uses.
#version 450
#extension GL_GOOGLE_include_directive : require

#define TWINBIT_SEA_LAYOUT binding = 0
#include "twinbit_sea.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 1) readonly buffer Positions { float positions[]; };
layout(std430, binding = 2) writeonly buffer Results { float results[]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  TwinbitSeaVertex water =
      twinbit_sea_vertex(vec3(positions[3 * id], positions[3 * id + 1], positions[3 * id + 2]));
  for (int axis = 0; axis < 3; ++axis) {
    results[7 * id + axis] = water.position[axis];
    results[7 * id + 3 + axis] = water.normal[axis];
  }
  results[7 * id + 6] = water.foam;
}
