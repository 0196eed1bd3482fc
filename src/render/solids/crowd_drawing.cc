#include "render/solids/crowd_drawing.h"

#include "render/solids/character_mesh.h"
#include "twinbit/skinning.h"

namespace twinbit::detail::render {

CrowdDrawing::CrowdDrawing(const DrawPipelines& pipelines, const CrowdSpec& spec,
                           TextureList& textures) {
  const CharacterMesh character = character_mesh_of(spec, textures.add(spec.model.rig().textures));
  ShapeTable table;
  if (!character.mesh.indices.empty()) table.add(character.mesh, 0, UINT32_MAX);
  batch_ = std::make_unique<Batch>(pipelines.card, table, pipelines.characters);
  batch_->set_character_tables(spec.model.palette().size(), character.choices);
}

bool CrowdDrawing::has_room_for(const Crowd& crowd) const {
  return crowd.count(0) <= boxes_.written.shape()[0];
}

void CrowdDrawing::compute(Handed& handed, Crowd& crowd) {
  const Model& model = crowd.kinds()[0];
  const int64_t count = model.palette().empty() ? 0 : crowd.count(0);
  batch_->set_items(0, 0);
  if (count == 0) return;
  if (!has_room_for(crowd)) {
    // A crowd that has grown once will grow again.
    const int64_t room = boxes_.written.empty() ? count : count + count / 4;
    drop_arrays();
    batch_->reserve(room);
    palettes_ = handed.handover.make(Type::float32, pose_shape(model, PoseOutput::palette, room));
    boxes_ = handed.handover.make(Type::float32, {room, 2, 3});
  }
  const AnyView palettes = palettes_.written.slice(0, 0, count);
  const AnyView boxes = boxes_.written.slice(0, 0, count);
  crowd.pose(handed.where(), palettes);
  pose_bounds(handed.where(), model, {palettes}, boxes);
  handed.views.insert(handed.views.end(), {palettes, boxes});
  batch_->set_items(count, palettes_.drawn.address, boxes_.drawn.address);
}

}  // namespace twinbit::detail::render
