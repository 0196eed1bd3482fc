#pragma once

#include "render/handed.h"
#include "render/solids/batch.h"
#include "render/solids/texture_list.h"

namespace twinbit::detail::render {

/// One crowd's part of a frame, from its palettes to its batch.
class CrowdDrawing {
 public:
  CrowdDrawing(const DrawPipelines& pipelines, const CrowdSpec& spec, TextureList& textures);

  Batch& batch() { return *batch_; }
  /// Forgets the arrays of the last handover.
  void drop_arrays() { palettes_ = boxes_ = {}; }
  bool has_room_for(const Crowd& crowd) const;
  /// Without room, no frame may be under way.
  void compute(Handed& handed, Crowd& crowd);

 private:
  std::unique_ptr<Batch> batch_;
  vulkan::HandedArray palettes_, boxes_;
};

}  // namespace twinbit::detail::render
