#pragma once

#include "render/gpu/card.h"

namespace twinbit::detail::render {

inline constexpr VkShaderStageFlags kAllStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;
inline constexpr VkFormat kSampleFormat = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat kShadowFormat = VK_FORMAT_D16_UNORM;

/// The shaders' bindings. The frame's record is number 0.
enum class Slot { first = 1, second, depth, shadows, textures, sky, noise, ripples, end };

/// For one kind of item.
struct BatchPipelines {
  Owned<VkPipeline> mark, list, shadow, solid;
};

/// Every shader, with the one set of bindings that they share.
struct DrawPipelines {
  explicit DrawPipelines(const Card& card);

  /// Only while no frame is under way.
  void bind(Slot slot, VkImageView view, VkSampler sampler) const;
  vulkan::Place frame_record() const { return {frame_buffer, 0, 0}; }

  const Card& card;
  Owned<VkDeviceMemory> frame_memory;
  Owned<VkBuffer> frame_buffer;
  Owned<VkDescriptorSetLayout> set_layout;
  Owned<VkDescriptorPool> pool;
  VkDescriptorSet set{};
  Owned<VkPipelineLayout> layout;
  Owned<VkRenderPass> shadow_pass, sample_pass;

  BatchPipelines parts, characters;
  Owned<VkPipeline> count, sea_surface, sea, occlusion, clouds, solids, water_mirror, water, bloom,
      develop;
};

}  // namespace twinbit::detail::render
