#include "io/gltf/rest_pose.h"
#include "io/mesh/mesh_builder.h"
#include "io/mesh/mesh_formats.h"

namespace twinbit::detail {
namespace {

void add_surface(Primitive& primitive, const RestPose& pose, MeshBuilder& builder) {
  const std::vector<float> positions = primitive.vectors("POSITION");
  const uint32_t first = builder.vertex_count();
  for (int64_t vertex = 0; vertex < primitive.vertex_count(); ++vertex) {
    builder.add_vertex(pose.of_vertex(vertex).apply(point_at(&positions[3 * vertex])));
  }
  for (auto [a, b, c] : primitive.triangles()) {
    if (pose.of_vertex(a).mirrors()) std::swap(b, c);
    builder.add_triangle({first + a, first + b, first + c});
  }
}

}  // namespace

Mesh read_gltf(InputFile& file, const std::filesystem::path& folder,
               const ReadMeshOptions& options) {
  GltfDocument document(file, folder);
  const NodeTree tree(document);
  NumberBudget budget;
  std::vector<PlacedPrimitive> surfaces = place_primitives(
      document, chosen_nodes(document, tree, options.node), Wanted::surfaces, budget);
  const RestPalettes palettes = read_rest_palettes(document, tree, surfaces, budget);
  MeshBuilder builder;
  for (PlacedPrimitive& next : surfaces) {
    PlacedPrimitive placed = std::move(next);  // What it decodes is freed with it.
    add_surface(placed.primitive, RestPose(document, tree, palettes, placed), builder);
  }
  return builder.finish(options);
}

}  // namespace twinbit::detail
