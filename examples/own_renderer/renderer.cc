#include "renderer.h"

#include <bit>
#include <string_view>

namespace {

constexpr vk::Format kFormat = vk::Format::eR8G8B8A8Srgb;
constexpr vk::Rect2D kWhole({0, 0}, {Renderer::kWidth, Renderer::kHeight});
constexpr vk::ImageSubresourceRange kColor(vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1);

constexpr uint32_t kVertexShader[] = {
#include "sea.vert.inc"
};
constexpr uint32_t kFragmentShader[] = {
#include "sea.frag.inc"
};

}  // namespace

Gpu::Gpu(std::span<const char* const> wanted_extensions) {
  const auto application = vk::ApplicationInfo().setApiVersion(VK_API_VERSION_1_3);
  instance = vk::createInstanceUnique({{}, &application});
  card = instance->enumeratePhysicalDevices().at(0);
  const vk::QueueFlags both = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
  while ((card.getQueueFamilyProperties().at(family).queueFlags & both) != both) ++family;
  queue_ = {{}, family, 1, &priority_};

  for (const vk::ExtensionProperties& present : card.enumerateDeviceExtensionProperties()) {
    for (const char* wanted : wanted_extensions) {
      if (std::string_view(wanted) == present.extensionName.data()) extensions_.push_back(wanted);
    }
  }
  // All but the last are for Twinbit.
  features_.get().features.setShaderInt64(true);
  features_.get<vk::PhysicalDeviceVulkan11Features>().setStorageBuffer16BitAccess(true);
  features_.get<vk::PhysicalDeviceVulkan12Features>()
      .setStorageBuffer8BitAccess(true)
      .setBufferDeviceAddress(true)
      .setScalarBlockLayout(true)
      .setTimelineSemaphore(true);
  features_.get<vk::PhysicalDeviceVulkan13Features>().setDynamicRendering(true);
  create_info.setPNext(&features_.get())
      .setQueueCreateInfos(queue_)
      .setPEnabledExtensionNames(extensions_);
  device = card.createDeviceUnique(create_info);
}

Renderer::Renderer(const Gpu& gpu, const Grid& grid, vk::Buffer picture, uint64_t offset)
    : gpu_(gpu) {
  make_target();
  make_pipeline();
  pool_ = gpu.device->createCommandPoolUnique({{}, gpu.family});
  commands_ = gpu.device->allocateCommandBuffers({*pool_, vk::CommandBufferLevel::ePrimary, 1})[0];
  record(grid, picture, offset);
  const vk::SemaphoreTypeCreateInfo timeline(vk::SemaphoreType::eTimeline);
  frames_drawn_ = gpu.device->createSemaphoreUnique({{}, &timeline});
}

void Renderer::make_target() {
  const vk::Device device = *gpu_.device;
  image_ = device.createImageUnique(
      vk::ImageCreateInfo({}, vk::ImageType::e2D, kFormat, {kWidth, kHeight, 1}, 1, 1)
          .setUsage(vk::ImageUsageFlagBits::eColorAttachment |
                    vk::ImageUsageFlagBits::eTransferSrc));
  const vk::MemoryRequirements needs = device.getImageMemoryRequirements(*image_);
  memory_ = device.allocateMemoryUnique(
      {needs.size, static_cast<uint32_t>(std::countr_zero(needs.memoryTypeBits))});
  device.bindImageMemory(*image_, *memory_, 0);
  view_ = device.createImageViewUnique({{}, *image_, vk::ImageViewType::e2D, kFormat, {}, kColor});
}

// There is no vertex input, as the shader fetches, and no depth, as far rows are drawn first.
void Renderer::make_pipeline() {
  const vk::Device device = *gpu_.device;
  const vk::PushConstantRange pushed(vk::ShaderStageFlagBits::eVertex, 0, sizeof(Grid));
  layout_ = device.createPipelineLayoutUnique({{}, 0, nullptr, 1, &pushed});
  const auto vertex = device.createShaderModuleUnique({{}, sizeof kVertexShader, kVertexShader});
  const auto fragment =
      device.createShaderModuleUnique({{}, sizeof kFragmentShader, kFragmentShader});
  const vk::PipelineShaderStageCreateInfo stages[] = {
      {{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
      {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}};
  const vk::PipelineVertexInputStateCreateInfo input;
  const vk::PipelineInputAssemblyStateCreateInfo strips({}, vk::PrimitiveTopology::eTriangleStrip);
  const vk::Viewport viewport(0, 0, kWidth, kHeight, 0, 1);
  const vk::PipelineViewportStateCreateInfo viewports({}, 1, &viewport, 1, &kWhole);
  const auto raster = vk::PipelineRasterizationStateCreateInfo().setLineWidth(1);
  const vk::PipelineMultisampleStateCreateInfo samples;
  const auto opaque =
      vk::PipelineColorBlendAttachmentState().setColorWriteMask(~vk::ColorComponentFlags());
  const auto blend = vk::PipelineColorBlendStateCreateInfo().setAttachments(opaque);
  const vk::PipelineRenderingCreateInfo target(0, 1, &kFormat);
  const auto info =
      vk::GraphicsPipelineCreateInfo({}, 2, stages, &input, &strips, nullptr, &viewports, &raster,
                                     &samples, nullptr, &blend, nullptr, *layout_)
          .setPNext(&target);
  pipeline_ = device.createGraphicsPipelineUnique({}, info).value;
}

void Renderer::record(const Grid& grid, vk::Buffer picture, uint64_t offset) const {
  const auto change_layout = [&](vk::ImageLayout from, vk::ImageLayout to) {
    const vk::PipelineStageFlags all = vk::PipelineStageFlagBits::eAllCommands;
    const vk::AccessFlags any = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;
    commands_.pipelineBarrier(
        all, all, {}, vk::MemoryBarrier(any, any), {},
        vk::ImageMemoryBarrier(any, any, from, to, gpu_.family, gpu_.family, *image_, kColor));
  };
  const auto drawing = vk::ImageLayout::eColorAttachmentOptimal;
  const auto copying = vk::ImageLayout::eTransferSrcOptimal;
  const auto sky = vk::RenderingAttachmentInfo(*view_, drawing)
                       .setLoadOp(vk::AttachmentLoadOp::eClear)
                       .setClearValue(vk::ClearColorValue(std::array{0.55f, 0.68f, 0.85f, 1.f}));

  commands_.begin({vk::CommandBufferUsageFlagBits::eSimultaneousUse});
  change_layout(vk::ImageLayout::eUndefined, drawing);
  commands_.beginRendering({{}, kWhole, 1, 0, 1, &sky});
  commands_.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_);
  commands_.pushConstants(*layout_, vk::ShaderStageFlagBits::eVertex, 0, sizeof grid, &grid);
  commands_.draw(2 * grid.side, grid.side - 1, 0, 0);  // An instance is a strip between two rows.
  commands_.endRendering();
  change_layout(drawing, copying);
  commands_.copyImageToBuffer(
      *image_, copying, picture,
      vk::BufferImageCopy(offset, 0, 0, {kColor.aspectMask, 0, 0, 1}, {}, {kWidth, kHeight, 1}));
  commands_.pipelineBarrier(
      vk::PipelineStageFlagBits::eTransfer, vk::PipelineStageFlagBits::eHost, {},
      vk::MemoryBarrier(vk::AccessFlagBits::eTransferWrite, vk::AccessFlagBits::eHostRead), {}, {});
  commands_.end();
}

void Renderer::draw(vk::Semaphore ready, uint64_t value, uint64_t count) const {
  const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eVertexShader;
  const vk::TimelineSemaphoreSubmitInfo values(1, &value, 1, &count);
  gpu_.device->getQueue(gpu_.family, 0)
      .submit(vk::SubmitInfo(1, &ready, &stage, 1, &commands_, 1, &*frames_drawn_, &values));
}

void Renderer::wait_for(uint64_t count) const {
  // With no time limit it succeeds or throws.
  std::ignore = gpu_.device->waitSemaphores({{}, 1, &*frames_drawn_, &count}, UINT64_MAX);
}
