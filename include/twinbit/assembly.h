// Rigid things as plain data: a few shapes, and any number of parts that are placed copies of them.
//
// Read one with `read_assembly` (twinbit/mesh_files.h), take one from twinbit/scenery.h, or fill
// your own. Indices count into the assembly's own lists.
#pragma once

#include "twinbit/material.h"
#include "twinbit/transform.h"

namespace twinbit {

/// Triangles of one material, counter-clockwise as seen from outside.
struct Surface {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;  ///< If empty, each triangle is flat.
  std::vector<std::array<uint32_t, 3>> triangles;
  Paint paint;
};

struct PartShape {
  std::string name;
  std::vector<Surface> surfaces;
};

struct Part {
  std::string name;  ///< If empty, it goes by its shape's name and its own index.
  int shape = 0;
  Matrix3x4 matrix = kIdentityMatrix;  ///< It may mirror and shear.
  Color tint{1, 1, 1};                 ///< It multiplies the shape's colours.
};

struct Assembly {
  std::vector<PartShape> shapes;
  std::vector<Part> parts;
  std::vector<Texture> textures;
  std::vector<std::string> warnings;  ///< From `read_assembly`, of the textures that it left out.
};

}  // namespace twinbit
