#include "render/gpu/recorder.h"

#include "backends/gpu/traffic.h"

namespace twinbit::detail::render {

void barrier(const Card& card, VkCommandBuffer commands) {
  const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  card.vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all, 0, nullptr, 0,
                             nullptr);
}

Recorder::Recorder(const Card& card, const DrawPipelines& pipelines, VkCommandBuffer commands)
    : card_(card), pipelines_(pipelines), commands_(commands) {
  for (const auto point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
    card.vk.CmdBindDescriptorSets(commands, point, pipelines.layout, 0, 1, &pipelines.set, 0,
                                  nullptr);
  }
}

void Recorder::update(const vulkan::Place& target, std::span<const std::byte> bytes) const {
  constexpr size_t kMostBytes = 65536;
  for (size_t done = 0; done < bytes.size(); done += kMostBytes) {
    card_.vk.CmdUpdateBuffer(commands_, target.buffer, target.offset + done,
                             std::min(kMostBytes, bytes.size() - done), &bytes[done]);
  }
  count_upload(std::ssize(bytes));
}

void Recorder::dispatch(VkPipeline pipeline, uint32_t x, uint32_t y, uint32_t z) const {
  card_.vk.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  card_.vk.CmdDispatch(commands_, x, y, z);
}

void Recorder::dispatch_over(VkPipeline pipeline, ivec2 size, int layers) const {
  const ivec2 group(kGroupWidth, kGroupThreads / kGroupWidth);
  const ivec2 groups = (size + group - 1) / group;
  dispatch(pipeline, groups.x, groups.y, layers);
}

void Recorder::begin_pass(VkRenderPass pass, VkFramebuffer target, ivec2 size) const {
  const std::array<VkClearValue, 3> zeros{};
  const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = pass,
                                   .framebuffer = target,
                                   .renderArea = {{}, {uint(size.x), uint(size.y)}},
                                   .clearValueCount = zeros.size(),
                                   .pClearValues = zeros.data()};
  card_.vk.CmdBeginRenderPass(commands_, &info, VK_SUBPASS_CONTENTS_INLINE);
  set_viewport({0, 0}, size);
}

void Recorder::set_viewport(ivec2 corner, ivec2 size) const {
  const VkViewport viewport{float(corner.x), float(corner.y), float(size.x), float(size.y), 0, 1};
  const VkRect2D scissor{{corner.x, corner.y}, {uint(size.x), uint(size.y)}};
  card_.vk.CmdSetViewport(commands_, 0, 1, &viewport);
  card_.vk.CmdSetScissor(commands_, 0, 1, &scissor);
}

void Recorder::use(VkPipeline pipeline, const AnyView& indices) const {
  card_.vk.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  card_.vk.CmdBindIndexBuffer(commands_, vulkan::place_of(indices).buffer, 0, VK_INDEX_TYPE_UINT32);
}

void Recorder::draw(uint32_t first_index, uint32_t indices, uint32_t instances) const {
  card_.vk.CmdDrawIndexed(commands_, indices, instances, first_index, 0, 0);
}

void Recorder::draw_indirect(const AnyView& commands) const {
  constexpr int64_t kStride = sizeof(VkDrawIndexedIndirectCommand);
  const vulkan::Place place = vulkan::place_of(commands);
  // Desktop drivers allow billions in a call; the specification promises 65,535.
  const int64_t most = card_.properties.limits.maxDrawIndirectCount;
  for (int64_t done = 0; done < commands.shape()[0]; done += most) {
    card_.vk.CmdDrawIndexedIndirect(commands_, place.buffer, place.offset + done * kStride,
                                    std::min(most, commands.shape()[0] - done), kStride);
  }
}

}  // namespace twinbit::detail::render
