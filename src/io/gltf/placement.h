#pragma once

#include <cstdint>
#include <vector>

#include "io/gltf/primitive.h"

namespace twinbit::detail {

/// What a reader takes of the primitives.
enum class Wanted { surfaces, everything };

struct PlacedPrimitive {
  int64_t node;
  Primitive primitive;
};

/// The primitives at these nodes, in order. They are within the limits of a mesh, and paid for.
std::vector<PlacedPrimitive> place_primitives(GltfDocument& document,
                                              const std::vector<int64_t>& nodes, Wanted wanted,
                                              NumberBudget& budget);

}  // namespace twinbit::detail
