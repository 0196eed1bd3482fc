#include "render/solids/character_mesh.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <map>

#include "core/fail.h"
#include "core/random.h"

namespace twinbit::detail::render {
namespace {

// What `Vertex::finish` can name.
constexpr size_t kMostChoiceWords = 4096;

using Triples = std::vector<std::array<float, 3>>;

void add_scaled(Triples& sums, const Triples& changes, float weight) {
  for (size_t vertex = 0; vertex < std::min(sums.size(), changes.size()); ++vertex) {
    for (int axis = 0; axis < 3; ++axis) sums[vertex][axis] += weight * changes[vertex][axis];
  }
}

Surface surface_of(const Rig& rig, const RigMesh& mesh) {
  Surface surface{mesh.positions, mesh.normals, mesh.triangles, mesh.paint};
  const std::vector<float>& weights = rig.nodes[mesh.node].morph_weights;
  for (size_t target = 0; target < std::min(weights.size(), mesh.morph_targets.size()); ++target) {
    add_scaled(surface.positions, mesh.morph_targets[target].positions, weights[target]);
    add_scaled(surface.normals, mesh.morph_targets[target].normals, weights[target]);
  }
  return surface;
}

/// Where a mesh's joints, or its own node, are in the palette.
std::map<uint, uint> entries_of(const Model& model, const RigMesh& mesh) {
  std::map<uint, uint> entries;
  for (uint index = 0; const PaletteEntry& entry : model.palette()) {
    if (entry.skin == mesh.skin && (mesh.skin >= 0 || entry.node == mesh.node))
      entries.emplace(std::max(entry.joint, 0), index);
    ++index;
  }
  return entries;
}

Influences influences_of(const RigMesh& mesh, uint vertex, std::map<uint, uint>& entries) {
  std::vector<std::pair<float, uint>> own;
  for (int slot = 0; mesh.skin >= 0 && slot < mesh.influences; ++slot) {
    const size_t at = size_t{vertex} * mesh.influences + slot;
    if (mesh.weights[at] > 0) own.emplace_back(mesh.weights[at], entries[mesh.joints[at]]);
  }
  if (own.empty())
    own.emplace_back(1,
                     entries[mesh.skin >= 0 ? mesh.joints[size_t{vertex} * mesh.influences] : 0]);
  std::ranges::sort(own, std::greater());
  own.resize(4);
  const vec4 weights = vec4(own[0].first, own[1].first, own[2].first, own[3].first) / own[0].first;
  return {{own[0].second | own[1].second << 16, own[2].second | own[3].second << 16},
          {glm::packUnorm2x16({weights.x, weights.y}), glm::packUnorm2x16({weights.z, weights.w})}};
}

std::array<vec4, 3> matrix_of(const Influences& influences, const View<float>& palette) {
  const vec4 weights(glm::unpackUnorm2x16(influences.weights.x),
                     glm::unpackUnorm2x16(influences.weights.y));
  std::array<vec4, 3> rows{};
  for (int slot = 0; slot < 4; ++slot) {
    const float* own =
        palette.data() + 12 * (influences.entries[slot / 2] >> slot % 2 * 16 & 0xffff);
    for (vec4& row : rows) {
      row += vec4(own[0], own[1], own[2], own[3]) * weights[slot] / glm::dot(weights, vec4(1));
      own += 4;
    }
  }
  return rows;
}

/// Returns where it is in the table, or 0. Equal lists give a character the same colour.
uint add_choice(const CrowdSpec& spec, const std::string& mesh, std::vector<uint>& table) {
  const auto found = std::ranges::find(spec.colors, mesh, &ColorChoice::mesh);
  if (found == spec.colors.end() || found->colors.empty()) return 0;
  const auto place = static_cast<uint>(table.size());
  if (place >= kMostChoiceWords)
    refuse("Renderer: a crowd has over {} colours to choose from", kMostChoiceWords);
  table.insert(table.end(), {uint(found->colors.size()), uint(spec.walkers.seed)});
  for (const Color& color : found->colors) {
    table.push_back(color_word(color));
    table[place + 1] = uint(Random(uint64_t{table[place + 1]} << 32 | table.back()).next());
  }
  return place;
}

}  // namespace

CharacterMesh character_mesh_of(const CrowdSpec& spec, int first_texture) {
  const Model& model = spec.model;
  const double start = 0;
  const Array<float> rest = pose(model, View<double>::adopt(&start, {1}), {}, Device::cpu());
  CharacterMesh made{.choices = {0}};
  ShapeMesh& all = made.mesh;
  for (const int index : model.meshes()) {
    const RigMesh& mesh = model.rig().meshes[index];
    const size_t first_vertex = all.vertices.size(), first_index = all.indices.size();
    const uint choice = add_choice(spec, mesh.name, made.choices);
    Surface surface = surface_of(model.rig(), mesh);
    if (choice != 0) surface.paint.material.color = {1, 1, 1};
    all.add(surface, first_texture, choice << 20);

    std::map<uint, uint> entries = entries_of(model, mesh);
    float handedness = 0;
    for (size_t vertex = first_vertex; vertex < all.vertices.size(); ++vertex) {
      all.influences.push_back(influences_of(mesh, all.sources[vertex], entries));
      const auto [x, y, z] = matrix_of(all.influences.back(), rest);
      const vec4 point(all.vertices[vertex].position, 1);
      all.posed.push_back(vec3(glm::dot(x, point), glm::dot(y, point), glm::dot(z, point)) *
                          float(spec.walkers.scale));
      handedness += glm::sign(glm::dot(vec3(x), glm::cross(vec3(y), vec3(z))));
    }
    if (handedness < 0) all.reverse(first_index);
  }
  return made;
}

}  // namespace twinbit::detail::render
