#include "io/gltf/node_tree.h"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "io/file_errors.h"
#include "io/mesh/mesh_builder.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxNodes = int64_t{1} << 20;

NodeTransform local_transform(const JsonValue& node) {
  if (node["matrix"].exists()) {
    std::array<double, 16> matrix{};
    node["matrix"].read_numbers(matrix);
    return NodeTransform::from_matrix(matrix.data());
  }
  MeshPoint translation{0, 0, 0};
  MeshPoint scale{1, 1, 1};
  std::array<double, 4> rotation{0, 0, 0, 1};
  node["translation"].read_numbers(translation);
  node["scale"].read_numbers(scale);
  node["rotation"].read_numbers(rotation);
  return NodeTransform::from_parts(translation, rotation, scale);
}

}  // namespace

NodeTree::NodeTree(const GltfDocument& document) {
  const JsonValue nodes = document.root()["nodes"];
  if (nodes.size() > kMaxNodes) bad_file("the model is past the limit of {} nodes", kMaxNodes);
  parents_.assign(nodes.size(), kNoParent);
  for (int64_t node = 0; node < size(); ++node) {
    const JsonValue children = nodes.at(node)["children"];
    for (int64_t index = 0; index < children.size(); ++index) {
      const int64_t child = document.index_in("nodes", children.at(index));
      if (parents_[child] != kNoParent && parents_[child] != node) {
        bad_file(
            "nodes[{}] is a child of both nodes[{}] and nodes[{}]; nodes must form trees, with "
            "no cycle",
            child, parents_[child], node);
      }
      parents_[child] = node;
    }
  }
  order_parents_first();

  world_.resize(size());
  for (const int64_t node : order_) {
    const NodeTransform local = local_transform(nodes.at(node));
    world_[node] = parents_[node] == kNoParent ? local : world_[parents_[node]] * local;
  }
}

void NodeTree::order_parents_first() {
  constexpr int64_t kUnseen = -1;
  std::vector<int64_t> reached_from(size(), kUnseen);
  std::vector<int64_t> climbed;
  for (int64_t start = 0; start < size(); ++start) {
    climbed.clear();
    int64_t node = start;
    for (; node != kNoParent && reached_from[node] == kUnseen; node = parents_[node]) {
      reached_from[node] = start;
      climbed.push_back(node);
    }
    if (node != kNoParent && reached_from[node] == start) {
      bad_file("the nodes form a cycle: nodes[{}] is its own ancestor", node);
    }
    order_.insert(order_.end(), climbed.rbegin(), climbed.rend());
  }
}

std::vector<int64_t> NodeTree::with_descendants(const std::vector<int64_t>& tops) const {
  std::vector<bool> chosen(size());
  for (const int64_t node : tops) chosen[node] = true;
  for (const int64_t node : order_) {
    if (parents_[node] != kNoParent && chosen[parents_[node]]) chosen[node] = true;
  }
  std::vector<int64_t> nodes;
  for (int64_t node = 0; node < size(); ++node) {
    if (chosen[node]) nodes.push_back(node);
  }
  return nodes;
}

std::vector<int64_t> scene_nodes(const GltfDocument& document, const NodeTree& tree) {
  const JsonValue& root = document.root();
  const JsonValue scene =
      root["scene"].exists() ? document.follow("scenes", root["scene"]) : root["scenes"].at(0);
  std::vector<int64_t> nodes;
  if (!scene.exists()) {
    nodes.resize(tree.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return nodes;
  }
  const JsonValue tops = scene["nodes"];
  for (int64_t index = 0; index < tops.size(); ++index) {
    nodes.push_back(document.index_in("nodes", tops.at(index)));
  }
  return tree.with_descendants(nodes);
}

std::vector<int64_t> chosen_nodes(const GltfDocument& document, const NodeTree& tree,
                                  const std::optional<std::string>& name_wanted) {
  std::vector<int64_t> in_scene = scene_nodes(document, tree);
  if (!name_wanted) return in_scene;

  PartChoice choice(name_wanted);
  std::vector<int64_t> named;
  for (int64_t node = 0; node < tree.size(); ++node) {
    const JsonValue name = document.root()["nodes"].at(node)["name"];
    if (name.exists() && choice.takes(name.text())) named.push_back(node);
  }
  choice.require_found("node");
  // Another scene may hold another version of the same thing.
  std::vector<int64_t> named_in_scene;
  std::ranges::set_intersection(named, in_scene, std::back_inserter(named_in_scene));
  return tree.with_descendants(named_in_scene.empty() ? named : named_in_scene);
}

}  // namespace twinbit::detail
