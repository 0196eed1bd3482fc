// The Vulkan functions that drawing needs beyond the back end's own.
#pragma once

#include "backends/vulkan/functions.h"

// clang-format off
#define TWINBIT_DRAW_FUNCTIONS(X) \
  X(AllocateDescriptorSets) X(BindImageMemory) X(CmdBeginRenderPass) X(CmdBindDescriptorSets) \
  X(CmdBindIndexBuffer) X(CmdCopyBufferToImage) X(CmdDrawIndexed) X(CmdDrawIndexedIndirect) \
  X(CmdEndRenderPass) X(CmdSetScissor) X(CmdSetViewport) X(CmdUpdateBuffer) \
  X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateFramebuffer) \
  X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) X(CreateRenderPass) \
  X(CreateSampler) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) X(DestroyFramebuffer) \
  X(DestroyImage) X(DestroyImageView) X(DestroyRenderPass) X(DestroySampler) \
  X(GetImageMemoryRequirements) X(GetPhysicalDeviceFeatures) X(ResetCommandBuffer) \
  X(UpdateDescriptorSets)
// clang-format on

namespace twinbit::detail::render {

struct DrawFunctions : VulkanFunctions {
#define TWINBIT_DECLARE(name) PFN_vk##name name;
  TWINBIT_DRAW_FUNCTIONS(TWINBIT_DECLARE)
#undef TWINBIT_DECLARE
};

}  // namespace twinbit::detail::render
