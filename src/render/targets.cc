#include "render/targets.h"

#include <bit>

#include "core/fail.h"

namespace twinbit::detail::render {
namespace {

// Four cascades of this size fill the largest image that every device allows.
constexpr int kMostShadowTexels = 2048;
constexpr int kLeastBloomPixels = 12;

Owned<VkFramebuffer> framebuffer_of(const Card& card, VkRenderPass pass, ivec2 size,
                                    std::initializer_list<VkImageView> views) {
  return card.create(
      card.vk.CreateFramebuffer, card.vk.DestroyFramebuffer,
      VkFramebufferCreateInfo{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass,
                              uint(views.size()), views.begin(), uint(size.x), uint(size.y), 1},
      "making a frame buffer");
}

ivec2 checked(const Card& card, ivec2 size) {
  // Shaders count pixels in 32 bits.
  const int most = std::min<int>(card.properties.limits.maxImageDimension2D, 16384);
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > most)
    refuse("Renderer: the size is {}x{}, but each side must be from 1 to {}", size.x, size.y, most);
  return size;
}

}  // namespace

Targets::Targets(const DrawPipelines& pipelines, ivec2 size)
    : size_(checked(pipelines.card, size)),
      shadow_texels_(std::clamp<int>(std::bit_ceil(uint(size.y) * 2), 256, kMostShadowTexels)) {
  const Card& card = pipelines.card;
  first_ = GpuImage(card, kSampleFormat, size, kSamples);
  second_ = GpuImage(card, kSampleFormat, size, kSamples);
  depth_ = GpuImage(card, kDepthFormat, size, kSamples);
  shadows_ = GpuImage(card, kShadowFormat, ivec2(2 * shadow_texels_), 1);
  sample_target_ = framebuffer_of(card, pipelines.sample_pass, size,
                                  {first_.view(), second_.view(), depth_.view()});
  shadow_target_ =
      framebuffer_of(card, pipelines.shadow_pass, ivec2(2 * shadow_texels_), {shadows_.view()});
  depths_ = Array<uint16_t>({size.y, size.x, 2}, card.device());
  solids_ = Array<uint16_t>({size.y, size.x, 4}, card.device());
  clouds_ = Array<uint16_t>({(size.y + 1) / 2, (size.x + 1) / 2, 4}, card.device());
  mirrors_ = Array<uint16_t>({size.y, size.x, 4}, card.device());
  picture_ = Array<uint8_t>({size.y, size.x, 4}, card.device());
  for (; light_.size() < 2 || std::min(size.x, size.y) >= kLeastBloomPixels; size = (size + 1) / 2)
    light_.push_back({Array<uint16_t>({size.y, size.x, 4}, card.device()), size});
}

void Targets::bind(const DrawPipelines& pipelines, const Samplers& samplers) const {
  pipelines.bind(Slot::first, first_.view(), samplers.exact);
  pipelines.bind(Slot::second, second_.view(), samplers.exact);
  pipelines.bind(Slot::depth, depth_.view(), samplers.exact);
  pipelines.bind(Slot::shadows, shadows_.view(), samplers.comparing);
}

void Targets::describe(FrameRecord& frame) const {
  frame.size = size_;
  frame.shadow_texels = shadow_texels_;
  frame.depths = address_of(depths_);
  frame.solids = address_of(solids_);
  frame.clouds = address_of(clouds_);
  frame.mirrors = address_of(mirrors_);
  frame.radiance = address_of(light_[0].texels);
}

void Targets::begin_shadows(const Recorder& recorder) const {
  recorder.begin_pass(recorder.pipelines().shadow_pass, shadow_target_, ivec2(2 * shadow_texels_));
}

void Targets::choose_cascade(const Recorder& recorder, int cascade) const {
  recorder.set_viewport(ivec2(cascade % 2, cascade / 2) * shadow_texels_, ivec2(shadow_texels_));
}

void Targets::begin_samples(const Recorder& recorder) const {
  recorder.begin_pass(recorder.pipelines().sample_pass, sample_target_, size_);
}

void Targets::develop(const Recorder& recorder, PixelOrder order) const {
  const auto blur_into = [&](const Halves& target, const Halves& source) {
    recorder.push(PictureStep{address_of(source.texels), address_of(target.texels), source.size,
                              target.size});
    recorder.dispatch_over(recorder.pipelines().bloom, target.size);
    recorder.barrier();
  };
  for (size_t level = 1; level < light_.size(); ++level)
    blur_into(light_[level], light_[level - 1]);
  for (size_t level = light_.size() - 2; level > 0; --level)
    blur_into(light_[level], light_[level + 1]);
  recorder.push(PictureStep{address_of(light_[1].texels), address_of(picture_), light_[1].size,
                            size_, order == PixelOrder::bgra ? 1u : 0u});
  recorder.dispatch_over(recorder.pipelines().develop, size_);
}

}  // namespace twinbit::detail::render
