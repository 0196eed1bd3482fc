#pragma once

#include "render/solids/shape_table.h"
#include "twinbit/scene.h"

namespace twinbit::detail::render {

struct CharacterMesh {
  /// All the model's chosen meshes, with their morph weights at rest and their four heaviest
  /// joints.
  ShapeMesh mesh;
  std::vector<uint> choices;  ///< As in `BatchRecord`.
};

CharacterMesh character_mesh_of(const CrowdSpec& spec, int first_texture);

}  // namespace twinbit::detail::render
