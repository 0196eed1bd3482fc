// What the rasteriser leaves in each sample: two words of bytes, and a depth.
//
//            first                       second
//   solid    colour, roughness           normal (24 bits), metal
//   water    its sideways shift (halves) 1 in the last byte
//   sky      a depth of 0, and anything in the words

const float kMostMetal = 0.98;

vec4 solid_second(vec3 normal, float metallic) {
  const uvec2 steps = uvec2(to_octahedron(normal) * 2047.0 + 2047.5);
  return vec4(unpackUnorm4x8(steps.x | steps.y << 12).xyz, metallic * kMostMetal);
}

vec3 normal_in(vec4 second) {
  const uint word = packUnorm4x8(second);
  return from_octahedron(vec2(word & 4095u, word >> 12 & 4095u) / 2047.0 - 1.0);
}

bool is_water(vec4 second) { return second.w > 0.99; }
