#include "io/file_errors.h"
#include "io/gltf/animation.h"
#include "io/gltf/glb_format.h"
#include "io/gltf/paint.h"
#include "io/gltf/placement.h"
#include "io/gltf/rig_nodes.h"
#include "io/gltf/skin.h"
#include "io/mesh/mesh_formats.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"
#include "twinbit/rig_files.h"

namespace twinbit {
namespace detail {
namespace {

void require_gltf(InputFile& file) {
  if (file.size() == 0) bad_file("the file is empty");
  if (file.head(kGlbSignature.size()) == kGlbSignature) return;
  const std::string head = lower_case(trimmed(text_head(file)));
  if (head.starts_with('{')) return;
  refuse_lfs_pointer(head);
  unsupported("it is not a glTF or GLB file; export the model as one of those");
}

std::vector<std::array<float, 3>> in_threes(const std::vector<float>& numbers) {
  std::vector<std::array<float, 3>> vectors(numbers.size() / 3);
  for (size_t at = 0; at < numbers.size(); ++at) vectors[at / 3][at % 3] = numbers[at];
  return vectors;
}

std::string_view name_of_mesh(const GltfDocument& document, const JsonValue& node) {
  const std::string_view own = node["name"].text_or("");
  return own.empty() ? document.follow("meshes", node["mesh"])["name"].text_or("") : own;
}

RigMesh read_rig_mesh(const GltfDocument& document, const Rig& rig, PlacedPrimitive placed,
                      TextureReader* textures) {
  const JsonValue node = document.root()["nodes"].at(placed.node);
  Primitive& primitive = placed.primitive;
  RigMesh mesh;
  mesh.name = name_of_mesh(document, node);
  mesh.node = static_cast<int>(placed.node);
  mesh.positions = in_threes(primitive.vectors("POSITION"));
  mesh.normals = in_threes(primitive.vectors("NORMAL"));
  mesh.triangles = primitive.triangles();
  if (textures != nullptr) mesh.paint = read_paint(document, primitive, *textures);
  mesh.morph_targets.resize(rig.nodes[placed.node].morph_weights.size());
  for (int64_t target = 0; target < primitive.morph_target_count(); ++target) {
    mesh.morph_targets[target] = {in_threes(primitive.morph_vectors(target, "POSITION")),
                                  in_threes(primitive.morph_vectors(target, "NORMAL"))};
  }
  if (!node["skin"].exists()) return mesh;
  const int64_t skin = document.index_in("skins", node["skin"]);
  Influences influences = primitive.influences(std::ssize(rig.skins[skin].joints));
  if (influences.count == 0) return mesh;
  mesh.skin = static_cast<int>(skin);
  mesh.influences = influences.count;
  mesh.joints = std::move(influences.joints);
  mesh.weights = std::move(influences.weights);
  return mesh;
}

/// With no `textures`, there is no paint.
Rig read_gltf_rig(GltfDocument& document, TextureReader* textures) {
  const JsonValue skins = document.root()["skins"];
  const JsonValue animations = document.root()["animations"];
  const NodeTree tree(document);
  NumberBudget budget;
  Rig rig;
  rig.nodes = read_rig_nodes(document, tree, budget);

  std::vector<PlacedPrimitive> primitives =
      place_primitives(document, scene_nodes(document, tree), Wanted::everything, budget);
  for (const PlacedPrimitive& placed : primitives) {
    const JsonValue node = document.root()["nodes"].at(placed.node);
    budget.spend(node, std::ssize(name_of_mesh(document, node)));
    if (textures != nullptr) placed.primitive.spend_on_paint(budget);
    // A primitive with no morph targets gets empty ones, as many as the rest of its mesh has.
    budget.spend(node, std::ssize(rig.nodes[placed.node].morph_weights),
                 NumberBudget::kNumbersForList);
  }
  for (int64_t skin = 0; skin < skins.size(); ++skin) {
    spend_on_skin(document, skins.at(skin), budget);
  }
  for (int64_t clip = 0; clip < animations.size(); ++clip) {
    spend_on_clip(document, animations.at(clip), rig.nodes, budget);
  }

  for (int64_t skin = 0; skin < skins.size(); ++skin) {
    rig.skins.push_back(read_skin(document, skins.at(skin)));
  }
  for (int64_t clip = 0; clip < animations.size(); ++clip) {
    rig.clips.push_back(read_clip(document, animations.at(clip), rig.nodes));
  }
  split_animated_matrices(rig);
  for (PlacedPrimitive& placed : primitives) {
    rig.meshes.push_back(read_rig_mesh(document, rig, std::move(placed), textures));
  }
  return rig;
}

}  // namespace
}  // namespace detail

Rig read_rig(const std::filesystem::path& path, const ReadRigOptions& options) {
  return detail::naming_file(path.string(), [&] {
    detail::InputFile file(path);
    detail::require_gltf(file);
    detail::GltfDocument document(file, path.parent_path());
    detail::TextureReader textures(document);
    Rig rig = detail::read_gltf_rig(document, options.paint ? &textures : nullptr);
    rig.textures = std::move(textures.textures);
    rig.warnings = detail::warnings_of(textures, path);
    return rig;
  });
}

}  // namespace twinbit
