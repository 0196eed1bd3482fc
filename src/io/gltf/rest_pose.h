#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "io/gltf/node_tree.h"
#include "io/gltf/placement.h"

namespace twinbit::detail {

/// By a skin's index: what each of its joints does to a vertex when nothing is animated.
using RestPalettes = std::map<int64_t, std::vector<NodeTransform>>;

/// Of the skins that these primitives use.
RestPalettes read_rest_palettes(GltfDocument& document, const NodeTree& tree,
                                std::span<const PlacedPrimitive> primitives, NumberBudget& budget);

/// What takes the vertices of a node's primitive into the world when nothing is animated: the
/// node's transform or, for a skinned one, its joints alone. It borrows `palettes`.
class RestPose {
 public:
  RestPose(const GltfDocument& document, const NodeTree& tree, const RestPalettes& palettes,
           PlacedPrimitive& placed);

  NodeTransform of_vertex(int64_t vertex) const;

 private:
  NodeTransform rigid_;
  std::span<const NodeTransform> palette_;
  Influences influences_;
};

}  // namespace twinbit::detail
