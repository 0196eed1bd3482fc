#include "io/gltf/placement.h"

#include <map>

#include "io/file_errors.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxPlacedPrimitives = int64_t{1} << 20;

/// What each node that has the mesh adds.
struct MeshSize {
  std::vector<Primitive> primitives;
  int64_t vertices = 0;
  int64_t triangles = 0;
  NumberBudget numbers;
};

MeshSize size_of(GltfDocument& document, const JsonValue& mesh, Wanted wanted) {
  MeshSize size;
  for (Primitive& primitive : primitives_of(document, mesh)) {
    if (wanted == Wanted::surfaces && !primitive.is_surface()) continue;
    size.vertices += primitive.vertex_count();
    size.triangles += primitive.triangle_count();
    naming_file(mesh.place(), [&] { check_mesh_size(size.vertices, size.triangles); });
    primitive.spend_on_shape(size.numbers);
    if (wanted == Wanted::everything) primitive.spend_on_normals_and_morphs(size.numbers);
    size.primitives.push_back(std::move(primitive));
  }
  return size;
}

}  // namespace

std::vector<PlacedPrimitive> place_primitives(GltfDocument& document,
                                              const std::vector<int64_t>& nodes, Wanted wanted,
                                              NumberBudget& budget) {
  std::map<int64_t, MeshSize> sizes;
  std::vector<PlacedPrimitive> placed;
  int64_t vertices = 0;
  int64_t triangles = 0;
  for (const int64_t node : nodes) {
    const JsonValue mesh = document.root()["nodes"].at(node)["mesh"];
    if (!mesh.exists()) continue;
    const int64_t index = document.index_in("meshes", mesh);
    if (!sizes.contains(index)) {
      sizes.emplace(index, size_of(document, document.follow("meshes", mesh), wanted));
    }
    const MeshSize& size = sizes.at(index);
    if (std::ssize(placed) + std::ssize(size.primitives) > kMaxPlacedPrimitives) {
      bad_file("the nodes hold more than the limit of {} primitives", kMaxPlacedPrimitives);
    }
    vertices += size.vertices;
    triangles += size.triangles;
    naming_file(mesh.place(), [&] { check_mesh_size(vertices, triangles); });
    budget.spend(mesh, size.numbers.spent());
    for (const Primitive& primitive : size.primitives) placed.push_back({node, primitive});
  }
  return placed;
}

}  // namespace twinbit::detail
