// meshoptimizer keeps every seam, and each edge of a faceted shape is one. So it is given the mesh
// with its normals left out, and each corner then takes back the normal that suits it best.
#include "render/solids/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <span>

namespace twinbit::detail::render {
namespace {

// A box has 12, and nothing is gained below that.
constexpr size_t kFewestTriangles = 12;
constexpr float kLeastGain = 0.75f;

/// For each index, the first vertex that has the same joints, and the same first bytes.
std::vector<uint> welded(std::vector<uint> indices, const std::vector<Vertex>& vertices,
                         const std::vector<Influences>& influences, size_t bytes = sizeof(Vertex)) {
  const std::array<meshopt_Stream, 2> streams{
      {{vertices.data(), bytes, sizeof(Vertex)},
       {influences.data(), sizeof(Influences), sizeof(Influences)}}};
  meshopt_generateShadowIndexBufferMulti(indices.data(), indices.data(), indices.size(),
                                         vertices.size(), streams.data(),
                                         influences.empty() ? 1 : 2);
  return indices;
}

std::vector<Vertex> without_normals(std::vector<Vertex> vertices) {
  for (Vertex& vertex : vertices) vertex.normal = 0;
  return vertices;
}

class Simplifier {
 public:
  Simplifier(const ShapeMesh& mesh, const std::vector<uint>& whole)
      : smooth_(welded(mesh.indices, without_normals(mesh.vertices), mesh.influences)),
        facings_(mesh.vertices.size(), vec3(0)) {
    // It takes even a vertex that no triangle uses for a seam, so the smooth ones are renumbered.
    std::vector<uint> numbers(mesh.vertices.size(), UINT32_MAX);
    for (uint& index : smooth_) {
      if (numbers[index] == UINT32_MAX) {
        numbers[index] = static_cast<uint>(positions_.size());
        positions_.push_back(mesh.posed.empty() ? mesh.vertices[index].position
                                                : mesh.posed[index]);
      }
      index = numbers[index];
    }
    scale_ = meshopt_simplifyScale(&positions_[0].x, positions_.size(), sizeof(vec3));
    twins_.resize(positions_.size());
    std::vector<bool> is_listed(mesh.vertices.size());
    for (size_t at = 0; at < whole.size(); ++at) {
      facings_[whole[at]] += facing_of(&smooth_[at - at % 3]);
      if (!is_listed[whole[at]]) twins_[smooth_[at]].push_back(whole[at]);
      is_listed[whole[at]] = true;
    }
    for (vec3& facing : facings_) facing /= glm::length(facing) + 1e-30f;
  }

  /// Collapsing edges is better, but stalls on a mesh of many pieces. Merging nearby vertices never
  /// does.
  Detail down_to(size_t triangles) const {
    Detail made{std::vector<uint>(smooth_.size())};
    size_t count =
        meshopt_simplify(made.indices.data(), smooth_.data(), smooth_.size(), &positions_[0].x,
                         positions_.size(), sizeof(vec3), 3 * triangles, 0.05f, 0, &made.error);
    // Its error is a mean over the planes about a vertex, and misses a thin piece that shrinks.
    made.error *= 1.5f;
    if (count > 4 * triangles) {
      count = meshopt_simplifySloppy(made.indices.data(), smooth_.data(), smooth_.size(),
                                     &positions_[0].x, positions_.size(), sizeof(vec3),
                                     3 * triangles, 1, &made.error);
    }
    made.indices.resize(count);
    made.error *= scale_;
    for (size_t at = 0; at < count; at += 3) choose_normals(&made.indices[at]);
    return made;
  }

 private:
  vec3 facing_of(const uint* corners) const {
    const vec3 first = positions_[corners[0]];
    return glm::cross(positions_[corners[1]] - first, positions_[corners[2]] - first);
  }

  void choose_normals(uint* corners) const {
    const vec3 facing = facing_of(corners);
    for (uint& corner : std::span(corners, 3)) {
      corner = std::ranges::max(twins_[corner], {},
                                [&](uint twin) { return glm::dot(facings_[twin], facing); });
    }
  }

  std::vector<vec3> positions_;
  std::vector<uint> smooth_;
  std::vector<std::vector<uint>> twins_;  // Of each smooth vertex: those that differ in the normal.
  std::vector<vec3> facings_;
  float scale_ = 0;
};

}  // namespace

std::vector<Detail> details_of(const ShapeMesh& mesh) {
  std::vector<Detail> details{{welded(mesh.indices, mesh.vertices, mesh.influences)}};
  const size_t whole = mesh.indices.size() / 3;
  if (whole > kFewestTriangles) {
    const Simplifier simplifier(mesh, details[0].indices);
    const double ratio =
        std::min(std::pow(2. * kFewestTriangles / whole, 1. / (kDetails - 1)), 0.5);
    double wanted = ratio * whole;
    while (wanted >= kFewestTriangles / 2. && details.size() < kDetails) {
      Detail next = simplifier.down_to(static_cast<size_t>(std::lround(wanted)));
      wanted *= ratio;
      if (next.indices.size() < 3 * kFewestTriangles / 2) break;
      // A rail is missed sooner than a character's finger.
      if (mesh.influences.empty()) next.error *= 2;
      next.error = std::max(next.error, details.back().error);
      if (next.indices.size() < kLeastGain * details.back().indices.size())
        details.push_back(std::move(next));
    }
  }
  for (Detail& detail : details) {
    detail.outline =
        welded(detail.indices, mesh.vertices, mesh.influences, sizeof(Vertex::position));
    for (std::vector<uint>* list : {&detail.indices, &detail.outline})
      meshopt_optimizeVertexCache(list->data(), list->data(), list->size(), mesh.vertices.size());
  }
  return details;
}

}  // namespace twinbit::detail::render
