// How a surface looks. The terms are glTF's.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace twinbit {

/// Red, green and blue in linear light, from 0 to 1.
using Color = std::array<float, 3>;

struct Texture {
  std::string name;
  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;  ///< sRGB, three bytes each, from the top row down.
};

struct Material {
  Color color{0.6f, 0.6f, 0.6f};
  float roughness = 0.6f;
  float metallic = 0;
  int texture = -1;  ///< It multiplies the colour, and repeats. -1 is none.
  bool is_double_sided = false;
};

/// A material, and what it takes from each vertex. Either list may be empty.
struct Paint {
  Material material;
  std::vector<std::array<float, 2>> texture_coordinates;  ///< (0, 0) is the top left corner.
  std::vector<Color> colors;                              ///< They multiply the material's.
};

}  // namespace twinbit
