#include "render/solids/shape_table.h"

#include <algorithm>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <limits>

#include "render/solids/simplify.h"

namespace twinbit::detail::render {
namespace {

uint normal_word(vec3 normal) {
  normal /= std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) + 1e-30f;
  const vec2 point(normal.x, normal.z);
  const vec2 signs(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
  return glm::packSnorm2x16(normal.y >= 0 ? point
                                          : (1.f - glm::abs(vec2(point.y, point.x))) * signs);
}

vec4 sphere_about(const std::vector<Vertex>& vertices) {
  vec3 least(std::numeric_limits<float>::max()), most = -least;
  for (const Vertex& vertex : vertices) {
    least = glm::min(least, vertex.position);
    most = glm::max(most, vertex.position);
  }
  vec4 sphere(least / 2.f + most / 2.f, 0);
  for (const Vertex& vertex : vertices)
    sphere.w = std::max(sphere.w, glm::distance(vertex.position, vec3(sphere)));
  return sphere;
}

}  // namespace

uint color_word(const Color& color, float fourth) {
  return glm::packUnorm4x8(vec4(glm::sqrt(glm::max(vector_of(color), 0.f)), fourth));
}

void ShapeMesh::add(const Surface& surface, int first_texture, uint finish) {
  const Paint& paint = surface.paint;
  const Material& material = paint.material;
  const bool is_textured = material.texture >= 0 && !paint.texture_coordinates.empty();
  finish |= glm::packUnorm4x8({material.metallic, 0, 0, 0});
  if (is_textured) finish |= uint(first_texture + material.texture + 1) << 8;
  const auto add_vertex = [&](uint source, vec3 normal) {
    vec3 color = vector_of(material.color);
    if (!paint.colors.empty()) color *= vector_of(paint.colors[source]);
    const std::array<float, 2> point =
        is_textured ? paint.texture_coordinates[source] : std::array<float, 2>{};
    vertices.push_back({vector_of(surface.positions[source]), normal_word(normal),
                        vec2(point[0], point[1]),
                        color_word({color.x, color.y, color.z}, material.roughness), finish});
    sources.push_back(source);
  };

  for (const float side : {1.f, -1.f}) {
    if (side < 0 && !material.is_double_sided) break;
    const auto first_vertex = static_cast<uint>(vertices.size());
    const size_t first_index = indices.size();
    for (uint source = 0; source < surface.normals.size(); ++source)
      add_vertex(source, side * vector_of(surface.normals[source]));
    for (const std::array<uint32_t, 3>& corners : surface.triangles) {
      const vec3 first = vector_of(surface.positions[corners[0]]);
      const vec3 across = glm::cross(vector_of(surface.positions[corners[1]]) - first,
                                     vector_of(surface.positions[corners[2]]) - first);
      for (const uint source : corners) {
        indices.push_back(surface.normals.empty() ? uint(vertices.size()) : first_vertex + source);
        if (surface.normals.empty()) add_vertex(source, side * across);
      }
    }
    if (side < 0) reverse(first_index);
  }
}

void ShapeMesh::reverse(size_t first_index) {
  for (size_t at = first_index; at < indices.size(); at += 3)
    std::swap(indices[at], indices[at + 1]);
}

void ShapeTable::add(const ShapeMesh& mesh, uint first_item, uint end_item) {
  ShapeRecord& shape = shapes.emplace_back(ShapeRecord{sphere_about(mesh.vertices)});
  std::ranges::fill(shape.errors, std::numeric_limits<float>::infinity());
  for (uint detail = 0; const Detail& level : details_of(mesh)) {
    draws.push_back({{add_indices(mesh, level.indices), add_indices(mesh, level.outline)},
                     uint(level.indices.size()),
                     detail,
                     first_item,
                     end_item});
    shape.errors[detail++] = level.error;
  }
}

// They get vertices of their own, in the order of their use.
uint ShapeTable::add_indices(const ShapeMesh& mesh, const std::vector<uint>& chosen) {
  const auto first = static_cast<uint>(indices.size());
  std::vector<uint> places(mesh.vertices.size(), UINT32_MAX);
  for (const uint index : chosen) {
    if (places[index] == UINT32_MAX) {
      places[index] = static_cast<uint>(vertices.size());
      vertices.push_back(mesh.vertices[index]);
      if (!mesh.influences.empty()) influences.push_back(mesh.influences[index]);
    }
    indices.push_back(places[index]);
  }
  return first;
}

}  // namespace twinbit::detail::render
