// A small rasteriser for the tour: lit meshes on a paved square, with the sun's shadows.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

/// Red, green and blue light, from 0 to 1.
using Tint = std::array<float, 3>;

/// Triangles of one colour. Each vertex has three numbers in each list.
struct TintedMesh {
  std::span<const float> positions;
  std::span<const float> normals;
  std::span<const std::array<uint32_t, 3>> triangles;
  Tint tint;
};

/// (540, 960, 3), from a camera that looks down -z. The meshes are within 16 m of (0, 0, -10), and
/// have z below 4.
Array<uint8_t> draw_on_square(const std::vector<TintedMesh>& meshes);

}  // namespace twinbit::cli
