// Placing, repeating and recolouring an assembly.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/transform.h"
#include "twinbit/assembly.h"

namespace twinbit::detail::scene {

/// Of one [[parts]], counting each copy.
constexpr int64_t kMostParts = int64_t{1} << 22;

struct Copy {
  NodeTransform transform;
  std::string name;
  std::optional<Color> color;  ///< In place of the materials' own.
};

/// About y, from +x towards +z.
NodeTransform turned_by(double degrees);

/// The model's parts, once for each copy. Throws if they are too many, or lie too far out.
Assembly copied(Assembly model, const std::vector<Copy>& copies);

}  // namespace twinbit::detail::scene
