// Shapes in the form that the shaders draw, with their levels of detail.
#pragma once

#include <vector>

#include "render/records.h"
#include "twinbit/assembly.h"

namespace twinbit::detail::render {

/// One shape's triangles, at their finest.
struct ShapeMesh {
  /// `finish` is added to that of the material, whose texture counts from `first_texture`.
  void add(const Surface& surface, int first_texture, uint finish = 0);
  /// Turns the triangles from `first_index` on inside out, and leaves their normals.
  void reverse(size_t first_index = 0);

  std::vector<Vertex> vertices;
  std::vector<uint> indices;
  /// For each vertex, the one of its surface that it came from.
  std::vector<uint> sources;
  // Characters alone have these, for each vertex.
  std::vector<Influences> influences;
  std::vector<vec3> posed;  ///< At rest, as each mesh's own coordinates may be of another scale.
};

struct ShapeTable {
  /// For the items from `first_item` up to `end_item`.
  void add(const ShapeMesh& mesh, uint first_item, uint end_item);

  std::vector<Vertex> vertices;
  std::vector<Influences> influences;
  std::vector<uint> indices;
  std::vector<ShapeRecord> shapes;
  std::vector<DrawRecord> draws;

 private:
  /// Returns where they begin.
  uint add_indices(const ShapeMesh& mesh, const std::vector<uint>& chosen);
};

inline vec3 vector_of(const std::array<float, 3>& parts) {
  return {parts[0], parts[1], parts[2]};
}

/// As `Vertex` keeps colours.
uint color_word(const Color& color, float fourth = 0);

}  // namespace twinbit::detail::render
