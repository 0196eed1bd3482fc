#include "io/gltf/rest_pose.h"

#include "io/gltf/skin.h"

namespace twinbit::detail {

RestPalettes read_rest_palettes(GltfDocument& document, const NodeTree& tree,
                                std::span<const PlacedPrimitive> primitives, NumberBudget& budget) {
  RestPalettes palettes;
  for (const PlacedPrimitive& placed : primitives) {
    const JsonValue skin = document.root()["nodes"].at(placed.node)["skin"];
    if (skin.exists() && palettes.try_emplace(document.index_in("skins", skin)).second) {
      spend_on_skin(document, document.follow("skins", skin), budget);
    }
  }
  for (auto& [index, palette] : palettes) {
    const Skin skin = read_skin(document, document.root()["skins"].at(index));
    for (const int node : skin.joints) palette.push_back(tree.world(node));
    for (size_t joint = 0; joint < skin.inverse_binds.size(); ++joint) {
      palette[joint] = palette[joint] * NodeTransform::from_rows(skin.inverse_binds[joint]);
    }
  }
  return palettes;
}

RestPose::RestPose(const GltfDocument& document, const NodeTree& tree, const RestPalettes& palettes,
                   PlacedPrimitive& placed)
    : rigid_(tree.world(placed.node)) {
  const JsonValue skin = document.root()["nodes"].at(placed.node)["skin"];
  if (!skin.exists()) return;
  palette_ = palettes.at(skin.whole());
  influences_ = placed.primitive.influences(std::ssize(palette_));
}

NodeTransform RestPose::of_vertex(int64_t vertex) const {
  if (influences_.count == 0) return rigid_;
  const int64_t first = vertex * influences_.count;
  NodeTransform blend{.columns = {}};
  double total = 0;
  for (int64_t slot = first; slot < first + influences_.count; ++slot) {
    const double weight = influences_.weights[slot];
    if (weight == 0) continue;
    total += weight;
    const NodeTransform& joint = palette_[influences_.joints[slot]];
    for (int index = 0; index < 12; ++index) {
      blend.columns[index / 3][index % 3] += weight * joint.columns[index / 3][index % 3];
    }
  }
  if (total == 0) return palette_[influences_.joints[first]];
  // Real models have weights that do not add up to 1.
  for (MeshPoint& column : blend.columns) {
    for (double& entry : column) entry /= total;
  }
  return blend;
}

}  // namespace twinbit::detail
