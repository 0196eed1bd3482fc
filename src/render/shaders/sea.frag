#version 460

layout(location = 0) in vec2 shift;

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  first = unpackUnorm4x8(packHalf2x16(shift));
  second = vec4(0, 0, 0, 1);
}
