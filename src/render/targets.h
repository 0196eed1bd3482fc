#pragma once

#include "render/gpu/image.h"
#include "render/gpu/recorder.h"

namespace twinbit::detail::render {

/// All whose size goes with the picture's.
class Targets {
 public:
  /// Throws if the card cannot draw that size.
  Targets(const DrawPipelines& pipelines, ivec2 size);

  const Array<uint8_t>& picture() const { return picture_; }

  void bind(const DrawPipelines& pipelines, const Samplers& samplers) const;
  void describe(FrameRecord& frame) const;

  void begin_shadows(const Recorder& recorder) const;
  void choose_cascade(const Recorder& recorder, int cascade) const;
  void begin_samples(const Recorder& recorder) const;
  /// From light to the picture.
  void develop(const Recorder& recorder, PixelOrder order) const;

 private:
  struct Halves {
    Array<uint16_t> texels;
    ivec2 size;
  };

  ivec2 size_;
  int shadow_texels_;
  GpuImage first_, second_, depth_, shadows_;
  Owned<VkFramebuffer> sample_target_, shadow_target_;
  Array<uint16_t> depths_, solids_, clouds_, mirrors_;
  std::vector<Halves> light_;  // The whole picture's, and then the bloom's pyramid.
  Array<uint8_t> picture_;
};

}  // namespace twinbit::detail::render
