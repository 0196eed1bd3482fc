#include "io/gltf/rig_nodes.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "io/file_errors.h"
#include "io/gltf/primitive.h"

namespace twinbit::detail {
namespace {

RigNode read_node(const JsonValue& json) {
  RigNode node;
  node.name = json["name"].text_or("");
  if (json["matrix"].exists()) {
    std::array<float, 16> matrix{};
    json["matrix"].read_floats(matrix);
    node.matrix = top_rows_of(matrix.data());
    return node;
  }
  json["translation"].read_floats(node.rest.position);
  json["rotation"].read_floats(node.rest.rotation);
  json["scale"].read_floats(node.rest.scale);
  if (std::ranges::count(node.rest.rotation, 0.f) == 4) {
    bad_file("{}.rotation is all zeros, which is no rotation", json.place());
  }
  return node;
}

/// Leaves `weights` as they are if `owner`, a node or a mesh, has none.
void read_weights(const JsonValue& owner, std::vector<float>& weights) {
  const JsonValue list = owner["weights"];
  // Exporters leave weights behind when they strip the targets.
  if (list.size() == 0 || weights.empty()) return;
  if (list.size() != std::ssize(weights)) {
    bad_file("{} has {} numbers, but there are {} morph targets", list.place(), list.size(),
             weights.size());
  }
  list.read_floats(weights);
}

/// One for each morph target. A primitive with none at all stays as it is.
std::vector<float> weights_of_mesh(GltfDocument& document, const JsonValue& mesh) {
  int64_t targets = 0;
  for (const Primitive& primitive : primitives_of(document, mesh)) {
    const int64_t own = primitive.morph_target_count();
    if (own != 0 && targets != 0 && own != targets) {
      bad_file("{} has primitives with {} and with {} morph targets; they must agree", mesh.place(),
               targets, own);
    }
    targets = std::max(targets, own);
  }
  std::vector<float> weights(targets);
  read_weights(mesh, weights);
  return weights;
}

void add_morph_weights(GltfDocument& document, std::vector<RigNode>& nodes, NumberBudget& budget) {
  const JsonValue list = document.root()["nodes"];
  std::map<int64_t, std::vector<float>> of_mesh;
  std::map<int64_t, const std::vector<float>*> of_node;
  for (int64_t node = 0; node < list.size(); ++node) {
    const JsonValue mesh = list.at(node)["mesh"];
    if (!mesh.exists()) continue;
    const auto [entry, is_new] = of_mesh.try_emplace(document.index_in("meshes", mesh));
    if (is_new) entry->second = weights_of_mesh(document, document.follow("meshes", mesh));
    // Each counts as a list, which keeps the weights small, as they are copied before the rest.
    budget.spend(mesh, std::ssize(entry->second), NumberBudget::kNumbersForList);
    of_node[node] = &entry->second;
  }
  for (const auto& [node, weights] : of_node) {
    nodes[node].morph_weights = *weights;
    read_weights(list.at(node), nodes[node].morph_weights);
  }
}

/// Of three perpendicular unit axes. It is worked out from its largest component, for accuracy.
std::array<float, 4> quaternion_of(const std::array<MeshPoint, 4>& axes) {
  const auto& [x, y, z, origin] = axes;
  // Four times the product of each two components. So each row is a multiple of the quaternion.
  const std::array<std::array<double, 4>, 4> products = {
      {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
       {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
       {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
       {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
  int largest = 3;
  for (int index = 0; index < 3; ++index) {
    if (products[index][index] > products[largest][largest]) largest = index;
  }
  const double length = 2 * std::sqrt(products[largest][largest]);
  std::array<float, 4> rotation{};
  for (int index = 0; index < 4; ++index) {
    rotation[index] = static_cast<float>(products[largest][index] / length);
  }
  return rotation;
}

std::optional<Transform> split(const Matrix3x4& matrix) {
  constexpr double kMostShear = 1e-3;  // Above the rounding of matrices that were once text.
  NodeTransform axes = NodeTransform::from_rows(matrix);
  const bool mirrors = axes.mirrors();
  Transform transform;
  for (int axis = 0; axis < 3; ++axis) {
    MeshPoint& column = axes.columns[axis];
    const double length = std::sqrt(dot(column, column));
    if (length == 0 || length > std::numeric_limits<float>::max()) return std::nullopt;
    const double scale = mirrors && axis == 0 ? -length : length;
    for (double& entry : column) entry /= scale;
    for (int other = 0; other < axis; ++other) {
      if (std::abs(dot(column, axes.columns[other])) > kMostShear) return std::nullopt;
    }
    transform.scale[axis] = static_cast<float>(scale);
    transform.position[axis] = matrix[axis][3];
  }
  transform.rotation = quaternion_of(axes.columns);
  return transform;
}

}  // namespace

void split_animated_matrices(Rig& rig) {
  for (size_t clip = 0; clip < rig.clips.size(); ++clip) {
    for (const Track& track : rig.clips[clip].tracks) {
      RigNode& node = rig.nodes[track.node];
      if (!node.matrix || track.channel == Channel::morph_weights || track.times.empty()) continue;
      const std::optional<Transform> rest = split(*node.matrix);
      if (!rest) {
        bad_file(
            "animations[{}] moves nodes[{}], whose matrix shears or flattens; give the node a "
            "translation, rotation and scale",
            clip, track.node);
      }
      node.rest = *rest;
      node.matrix.reset();
    }
  }
}

std::vector<RigNode> read_rig_nodes(GltfDocument& document, const NodeTree& tree,
                                    NumberBudget& budget) {
  std::vector<RigNode> nodes;
  nodes.reserve(tree.size());
  for (int64_t index = 0; index < tree.size(); ++index) {
    nodes.push_back(read_node(document.root()["nodes"].at(index)));
    nodes.back().parent = static_cast<int>(tree.parent(index));
  }
  add_morph_weights(document, nodes, budget);
  return nodes;
}

}  // namespace twinbit::detail
