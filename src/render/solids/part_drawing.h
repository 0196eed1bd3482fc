#pragma once

#include "render/solids/batch.h"
#include "render/solids/texture_list.h"
#include "render/viewpoints.h"

namespace twinbit::detail::render {

/// All that is rigid, as one batch: the scene's assemblies, and the parts that ships are made of.
class PartDrawing {
 public:
  PartDrawing(const DrawPipelines& pipelines, const Scene& scene, TextureList& textures);

  Batch& batch() { return *batch_; }
  /// Finds where the world and the ships are, as seen from the eye.
  void place(const World& world, dvec3 eye, FrameRecord& frame);
  void update(const Recorder& recorder) const;

 private:
  std::unique_ptr<Batch> batch_;
  std::vector<vec4> body_rows_;
  AnyArray parts_, bodies_;
};

}  // namespace twinbit::detail::render
