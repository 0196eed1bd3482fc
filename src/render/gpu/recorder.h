#pragma once

#include "render/gpu/pipelines.h"
#include "render/records.h"

namespace twinbit::detail::render {

/// All later commands see what all earlier ones wrote.
void barrier(const Card& card, VkCommandBuffer commands);

/// Indices are bound from the start of the buffer that they share with other arrays, as lavapipe 22
/// ignores the binding's offset in an indirect draw.
inline uint first_index_of(const AnyView& indices) {
  return static_cast<uint>(vulkan::place_of(indices).offset / sizeof(uint));
}

/// Writes a frame's commands.
class Recorder {
 public:
  Recorder(const Card& card, const DrawPipelines& pipelines, VkCommandBuffer commands);

  const DrawPipelines& pipelines() const { return pipelines_; }

  void barrier() const { render::barrier(card_, commands_); }
  /// The bytes travel inside the command buffer, so no frame under way can see them early.
  void update(const vulkan::Place& target, std::span<const std::byte> bytes) const;
  template <class Record>
  void push(const Record& record) const {
    card_.vk.CmdPushConstants(commands_, pipelines_.layout, kAllStages, 0, sizeof record, &record);
  }

  void dispatch(VkPipeline pipeline, uint32_t x, uint32_t y = 1, uint32_t z = 1) const;
  /// A thread for each pixel.
  void dispatch_over(VkPipeline pipeline, ivec2 size, int layers = 1) const;

  /// It clears depth to the far end.
  void begin_pass(VkRenderPass pass, VkFramebuffer target, ivec2 size) const;
  void end_pass() const { card_.vk.CmdEndRenderPass(commands_); }
  void set_viewport(ivec2 corner, ivec2 size) const;
  /// Commands count their first index from `first_index_of(indices)`.
  void use(VkPipeline pipeline, const AnyView& indices) const;
  void draw(uint32_t first_index, uint32_t indices, uint32_t instances) const;
  /// `commands` is int32 (N, 5).
  void draw_indirect(const AnyView& commands) const;

 private:
  const Card& card_;
  const DrawPipelines& pipelines_;
  VkCommandBuffer commands_;
};

}  // namespace twinbit::detail::render
