#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/gltf/accessor.h"
#include "io/gltf/budget.h"
#include "io/gltf/draco_mesh.h"
#include "io/mesh/mesh_builder.h"

namespace twinbit::detail {

/// `count` joints and weights for each vertex. No weight is negative, and no joint is out of range.
struct Influences {
  int count = 0;
  std::vector<uint32_t> joints;
  std::vector<float> weights;
};

/// An item of a mesh's "primitives" that has positions. Making one reads only the JSON; Draco's
/// data is decoded when first needed, and kept.
class Primitive {
 public:
  Primitive(GltfDocument& document, JsonValue json);

  int64_t vertex_count() const { return vertex_count_; }
  /// False for points and lines.
  bool is_surface() const;
  /// At most: `triangles` leaves out those that only join strips.
  int64_t triangle_count() const;
  int64_t morph_target_count() const { return json_["targets"].size(); }
  JsonValue material() const { return json_["material"]; }

  /// For the positions, the triangles and the influences.
  void spend_on_shape(NumberBudget& budget) const;
  void spend_on_normals_and_morphs(NumberBudget& budget) const;
  void spend_on_paint(NumberBudget& budget) const;

  /// A VEC3 attribute, such as "POSITION". It is empty if the primitive lacks it.
  std::vector<float> vectors(std::string_view name);
  std::vector<float> morph_vectors(int64_t target, std::string_view name);
  /// These two are empty too, if it lacks them.
  std::vector<float> texture_coordinates(int64_t set);
  std::vector<std::array<float, 3>> colors();
  std::vector<Corners> triangles();
  /// From all sets of joints and weights, for a skin of `joint_count`.
  Influences influences(int64_t joint_count);

 private:
  JsonValue attribute(std::string_view name) const { return json_["attributes"][name]; }
  JsonValue draco_extension() const { return json_["extensions"]["KHR_draco_mesh_compression"]; }
  const DracoMesh& draco_mesh();
  Decoded decoded(std::string_view name, ElementType type);
  int influence_sets() const;
  int64_t corner_count() const;
  void require_one_for_each_vertex(const JsonValue& reference) const;
  std::vector<float> floats(std::string_view name, ElementType type);
  std::vector<uint32_t> joints(std::string_view name);
  std::vector<uint32_t> corners();

  GltfDocument* document_;
  JsonValue json_;
  int64_t mode_;
  int64_t vertex_count_;
  std::optional<DracoMesh> draco_mesh_;
};

/// The primitives of an item of "meshes", less those with no positions, which glTF passes over.
std::vector<Primitive> primitives_of(GltfDocument& document, const JsonValue& mesh);

}  // namespace twinbit::detail
