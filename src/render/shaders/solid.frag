#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/frame.glsl"
#include "render/shaders/samples.glsl"

layout(binding = 5) uniform sampler2DArray textures;

layout(location = 0) centroid in vec3 normal;
layout(location = 1) centroid in vec4 color;
layout(location = 2) in vec2 texture_point;
layout(location = 3) flat in uint finish;

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  first = color;
  // The branch is the same for a whole triangle, so derivatives hold in it.
  const uint layer = finish >> 8 & 4095u;
  if (layer != 0) first.rgb *= sqrt(texture(textures, vec3(texture_point, layer - 1)).rgb);
  second = solid_second(normal, float(finish & 255u) / 255.0);
}
