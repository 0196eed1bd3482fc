#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/gltf/document.h"
#include "io/gltf/transform.h"

namespace twinbit::detail {

/// The hierarchy of all of a document's nodes. Nothing recurses, so it may be of any depth.
class NodeTree {
 public:
  /// Refuses a cycle, and a node with two parents.
  explicit NodeTree(const GltfDocument& document);

  int64_t size() const { return std::ssize(parents_); }
  /// -1 for a root.
  int64_t parent(int64_t node) const { return parents_[node]; }
  const NodeTransform& world(int64_t node) const { return world_[node]; }
  /// `tops` and all nodes below them, each once, by rising index.
  std::vector<int64_t> with_descendants(const std::vector<int64_t>& tops) const;

 private:
  static constexpr int64_t kNoParent = -1;

  void order_parents_first();

  std::vector<int64_t> parents_;
  std::vector<int64_t> order_;
  std::vector<NodeTransform> world_;
};

/// The nodes of the default scene, or else of the first, by rising index. With no scene, all.
std::vector<int64_t> scene_nodes(const GltfDocument& document, const NodeTree& tree);
/// Those, or with a name, the nodes that have it and all below them. Refuses an unknown name.
std::vector<int64_t> chosen_nodes(const GltfDocument& document, const NodeTree& tree,
                                  const std::optional<std::string>& name_wanted);

}  // namespace twinbit::detail
