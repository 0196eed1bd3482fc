#include "crowd/skin/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd/skin/layout.h"

namespace twinbit::skinning {
namespace {

using Vector = std::array<double, 3>;

// A given normal that is shorter has no direction worth keeping.
constexpr double kShortestNormal = 1e-6;

Vector widened(const Triple& v) {
  return {v[0], v[1], v[2]};
}

Vector difference(const Vector& a, const Vector& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

double length_of(const Vector& v) {
  return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

Triple narrowed(const Vector& v, double divisor, float least) {
  return {kept(v[0] / divisor, least), kept(v[1] / divisor, least), kept(v[2] / divisor, least)};
}

std::vector<Triple> without_tiny(std::vector<Triple> values) {
  for (Triple& value : values) {
    for (float& part : value) part = kept(part, kLeastFactor);
  }
  return values;
}

/// The mean of the normals of each vertex's triangles, by their areas, or +y if there is none.
std::vector<Triple> smooth_normals(const RigMesh& mesh, std::span<const Triple> offsets = {}) {
  const auto corner = [&](uint32_t vertex) {
    Vector point = widened(mesh.positions[vertex]);
    if (offsets.empty()) return point;
    for (int axis = 0; axis < 3; ++axis) point[axis] += offsets[vertex][axis];
    return point;
  };
  std::vector<Vector> sums(mesh.positions.size());
  for (const auto& triangle : mesh.triangles) {
    const Vector a = difference(corner(triangle[1]), corner(triangle[0]));
    const Vector b = difference(corner(triangle[2]), corner(triangle[0]));
    const Vector area{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                      a[0] * b[1] - a[1] * b[0]};
    for (const uint32_t vertex : triangle) {
      for (int axis = 0; axis < 3; ++axis) sums[vertex][axis] += area[axis];
    }
  }
  std::vector<Triple> normals(sums.size());
  std::ranges::transform(sums, normals.begin(), [](const Vector& sum) {
    const double length = length_of(sum);
    return length > 0 ? narrowed(sum, length, kLeastInNormal) : Triple{0, 1, 0};
  });
  return normals;
}

/// Returns the length that each was divided by, as its changes must be.
std::vector<double> set_normals(const RigMesh& mesh, Surface& surface) {
  std::vector<double> lengths(mesh.positions.size());
  std::ranges::transform(mesh.normals, lengths.begin(),
                         [](const Triple& normal) { return length_of(widened(normal)); });
  const auto is_missing = [](double length) { return length < kShortestNormal; };
  surface.normals = std::ranges::any_of(lengths, is_missing) ? smooth_normals(mesh) : mesh.normals;
  for (size_t vertex = 0; vertex < lengths.size(); ++vertex) {
    if (is_missing(lengths[vertex])) {
      lengths[vertex] = 1;
    } else {
      surface.normals[vertex] =
          narrowed(widened(mesh.normals[vertex]), lengths[vertex], kLeastInNormal);
    }
  }
  return lengths;
}

/// Normals that were made follow the morphed triangles. Given ones change only as they are told to.
std::vector<Triple> normal_change(const RigMesh& mesh, const MorphTarget& target,
                                  std::span<const Triple> normals,
                                  std::span<const double> lengths) {
  const bool is_made = mesh.normals.empty() && target.normals.empty() && !target.positions.empty();
  std::vector<Triple> values = is_made ? smooth_normals(mesh, target.positions) : target.normals;
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    const Vector from = is_made ? widened(normals[vertex]) : Vector{};
    values[vertex] =
        narrowed(difference(widened(values[vertex]), from), lengths[vertex], kLeastFactor);
  }
  return values;
}

void set_changes(const RigMesh& mesh, int32_t first_weight, std::span<const double> lengths,
                 Surface& surface) {
  for (size_t index = 0; index < mesh.morph_targets.size(); ++index) {
    const MorphTarget& target = mesh.morph_targets[index];
    const int32_t weight = first_weight + static_cast<int32_t>(index);
    if (!target.positions.empty())
      surface.position_changes.push_back({weight, without_tiny(target.positions)});
    std::vector<Triple> normals = normal_change(mesh, target, surface.normals, lengths);
    if (!normals.empty()) surface.normal_changes.push_back({weight, std::move(normals)});
  }
}

void follow_node(int32_t entry, Surface& surface) {
  surface.influences.assign(surface.positions.size(), {entry, 1});
  for (size_t vertex = 0; vertex <= surface.positions.size(); ++vertex)
    surface.starts.push_back(vertex);
}

void follow_joints(const RigMesh& mesh, std::span<const int32_t> entry_of_joint, size_t entries,
                   Surface& surface) {
  const auto width = static_cast<size_t>(mesh.influences);
  std::vector<double> shares(entries);
  surface.starts.push_back(0);
  for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const std::span joints = std::span(mesh.joints).subspan(vertex * width, width);
    const std::span weights = std::span(mesh.weights).subspan(vertex * width, width);
    double sum = 0;
    for (size_t index = 0; index < width; ++index) {
      // The palette may lack a joint that nothing follows.
      if (weights[index] == 0) continue;
      shares[entry_of_joint[joints[index]]] += weights[index];
      sum += weights[index];
    }
    if (sum == 0) surface.influences.push_back({entry_of_joint[joints[0]], 1});
    for (size_t index = 0; index < width; ++index) {
      if (weights[index] == 0) continue;
      const int32_t entry = entry_of_joint[joints[index]];
      const float weight = kept(std::exchange(shares[entry], 0) / sum, kLeastFactor);
      if (weight != 0) surface.influences.push_back({entry, weight});
    }
    surface.starts.push_back(surface.influences.size());
  }
}

/// Where the palette and the morph weights keep what belongs to each joint and node.
struct Places {
  explicit Places(const detail::ModelPlan& plan)
      : of_joint(plan.rig->skins.size()),
        of_node(plan.rig->nodes.size()),
        of_morph_weights(plan.rig->nodes.size()) {
    for (size_t skin = 0; skin < of_joint.size(); ++skin)
      of_joint[skin].resize(plan.rig->skins[skin].joints.size());
    for (auto index = static_cast<int32_t>(plan.palette.size()) - 1; index >= 0; --index) {
      const PaletteEntry& entry = plan.palette[index];
      (entry.skin < 0 ? of_node[entry.node] : of_joint[entry.skin][entry.joint]) = index;
    }
    size_t weights = 0;
    for (const int node : plan.morphed_nodes) {
      of_morph_weights[node] = static_cast<int32_t>(weights);
      weights += plan.rig->nodes[node].morph_weights.size();
    }
  }

  std::vector<std::vector<int32_t>> of_joint;
  std::vector<int32_t> of_node;
  std::vector<int32_t> of_morph_weights;
};

}  // namespace

float kept(double value, float least) {
  return std::abs(value) < least ? 0 : static_cast<float>(value);
}

std::vector<Surface> surfaces_of(const detail::ModelPlan& plan) {
  const Places places(plan);
  std::vector<Surface> surfaces;
  surfaces.reserve(plan.meshes.size());
  for (const int index : plan.meshes) {
    const RigMesh& mesh = plan.rig->meshes[index];
    Surface& surface = surfaces.emplace_back();
    surface.positions = without_tiny(mesh.positions);
    const std::vector<double> lengths = set_normals(mesh, surface);
    set_changes(mesh, places.of_morph_weights[mesh.node], lengths, surface);
    if (mesh.skin < 0) {
      follow_node(places.of_node[mesh.node], surface);
    } else {
      follow_joints(mesh, places.of_joint[mesh.skin], plan.palette.size(), surface);
    }
  }
  return surfaces;
}

}  // namespace twinbit::skinning
