#include "display/presenter.h"

namespace twinbit::viewer {
namespace {

// A window that is covered may get no image, and must still answer.
constexpr uint64_t kAcquireNanoseconds = 100'000'000;

Owned<VkSurfaceKHR> surface_for(const Graphics& graphics, const Window& window) {
  const vulkan::Handles& handles = graphics.handles();
  Owned<VkSurfaceKHR> surface(window.make_surface(handles.instance),
                              [instance = handles.instance](VkSurfaceKHR made) {
                                vkDestroySurfaceKHR(instance, made, nullptr);
                              });
  VkBool32 presents = VK_FALSE;
  check(vkGetPhysicalDeviceSurfaceSupportKHR(handles.physical_device, handles.queue_family,
                                             surface.get(), &presents),
        "asking about the window");
  if (presents == VK_TRUE) return surface;
  throw Error(ErrorKind::device_unavailable,
              graphics.adopted().device().description() +
                  " cannot draw on this display; choose another card with --device vulkan:N, or "
                  "use `twinbit render`");
}

// The picture's bytes are sRGB already, and so are ImGui's colours: UNORM leaves both alone.
VkSurfaceFormatKHR format_for(VkPhysicalDevice card, VkSurfaceKHR surface) {
  const auto offers =
      list_of<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, card, surface);
  for (const VkFormat wanted : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB}) {
    for (const VkSurfaceFormatKHR& offer : offers) {
      if (offer.format == wanted && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
        return offer;
    }
  }
  throw Error(ErrorKind::device_unavailable, "vulkan: the display has no format of 8-bit sRGB");
}

Owned<VkRenderPass> make_overlay_pass(VkDevice device, VkFormat format) {
  const VkAttachmentDescription attachment{.format = format,
                                           .samples = VK_SAMPLE_COUNT_1_BIT,
                                           .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                           .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                           .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                           .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                           .initialLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                           .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
  const VkSubpassDependency after_copy{
      .srcSubpass = VK_SUBPASS_EXTERNAL,
      .srcStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
      .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
  return make(device, vkCreateRenderPass, vkDestroyRenderPass,
              {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
               .attachmentCount = 1,
               .pAttachments = &attachment,
               .subpassCount = 1,
               .pSubpasses = &subpass,
               .dependencyCount = 1,
               .pDependencies = &after_copy});
}

VkResult wait_for(VkDevice device, VkFence fence) {
  return vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX);
}

}  // namespace

Presenter::Presenter(const Graphics& graphics, const Window& window)
    : graphics_(graphics),
      window_(window),
      device_(graphics.handles().device),
      surface_(surface_for(graphics, window)),
      format_(format_for(graphics.handles().physical_device, surface_.get())),
      pass_(make_overlay_pass(device_, format_.format)),
      pool_(make(device_, vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                  .queueFamilyIndex = graphics.handles().queue_family})) {
  vkGetDeviceQueue(device_, graphics.handles().queue_family, graphics.handles().queue_index,
                   &queue_);
  for (Frame& frame : frames_) {
    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = pool_.get(),
                                          .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &one, &frame.commands), "making a command buffer");
    frame.acquired = make_semaphore(device_);
    frame.done =
        make(device_, vkCreateFence, vkDestroyFence,
             {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT});
  }
}

Presenter::~Presenter() {
  wait();
}

PixelOrder Presenter::order() const {
  return format_.format == VK_FORMAT_B8G8R8A8_UNORM || format_.format == VK_FORMAT_B8G8R8A8_SRGB
             ? PixelOrder::bgra
             : PixelOrder::rgba;
}

std::optional<VkExtent2D> Presenter::acquire() {
  const VkExtent2D pixels = window_.pixels();
  if (!swapchain_ || pixels.width != fitted_to_.width || pixels.height != fitted_to_.height) {
    wait();
    swapchain_ = Swapchain::fit(graphics_.handles(), {surface_.get(), format_, pass()}, pixels,
                                swapchain_.get());
    fitted_to_ = pixels;
    if (!swapchain_) return std::nullopt;
  }
  const Frame& frame = frames_[frame_];
  check(wait_for(device_, frame.done.get()), "waiting for a frame");
  const VkResult result = vkAcquireNextImageKHR(device_, swapchain_->handle(), kAcquireNanoseconds,
                                                frame.acquired.get(), nullptr, &image_);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) fitted_to_ = {};
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY)
    return std::nullopt;
  check(result, "getting the window's next image");
  return swapchain_->extent();
}

void Presenter::present(const AnyView& picture, const vulkan::TimelinePoint& whole,
                        const Record& overlay) {
  const Frame& frame = frames_[frame_];
  const Swapchain::Image& image = swapchain_->image(image_);
  const std::array waits = {frame.acquired.get(), whole.semaphore};
  const std::array<uint64_t, 2> values = {0, whole.value};
  const std::array<VkPipelineStageFlags, 2> stages = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                                      VK_PIPELINE_STAGE_TRANSFER_BIT};
  const VkTimelineSemaphoreSubmitInfo timeline{
      .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
      .waitSemaphoreValueCount = 2,
      .pWaitSemaphoreValues = values.data()};
  VkSemaphore drawn = image.drawn.get();
  submit(frame,
         {.pNext = &timeline,
          .waitSemaphoreCount = 2,
          .pWaitSemaphores = waits.data(),
          .pWaitDstStageMask = stages.data(),
          .signalSemaphoreCount = 1,
          .pSignalSemaphores = &drawn},
         [&](VkCommandBuffer commands) {
           copy(commands, picture);
           const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                             .renderPass = pass(),
                                             .framebuffer = image.framebuffer.get(),
                                             .renderArea = {.extent = swapchain_->extent()}};
           vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
           overlay(commands);
           vkCmdEndRenderPass(commands);
         });
  frame_ = (frame_ + 1) % frames_.size();

  VkSwapchainKHR swapchain = swapchain_->handle();
  const VkPresentInfoKHR presentation{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                      .waitSemaphoreCount = 1,
                                      .pWaitSemaphores = &drawn,
                                      .swapchainCount = 1,
                                      .pSwapchains = &swapchain,
                                      .pImageIndices = &image_};
  const auto lock = graphics_.adopted().lock_queue();
  const VkResult result = vkQueuePresentKHR(queue_, &presentation);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    fitted_to_ = {};
  } else {
    check(result, "showing a frame");
  }
}

void Presenter::run(const Record& record) {
  const Frame& frame = frames_[frame_];
  check(wait_for(device_, frame.done.get()), "waiting for a frame");
  submit(frame, {}, record);
  check(wait_for(device_, frame.done.get()), "waiting for commands");
}

// A lost device is reported by the next call that needs it.
void Presenter::wait() const {
  const auto lock = graphics_.adopted().lock_queue();
  vkQueueWaitIdle(queue_);
}

void Presenter::submit(const Frame& frame, VkSubmitInfo submission, const Record& record) {
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(frame.commands, &begin), "recording a frame");
  record(frame.commands);
  check(vkEndCommandBuffer(frame.commands), "recording a frame");
  submission.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
  submission.commandBufferCount = 1;
  submission.pCommandBuffers = &frame.commands;
  VkFence done = frame.done.get();
  check(vkResetFences(device_, 1, &done), "submitting a frame");
  const auto lock = graphics_.adopted().lock_queue();
  check(vkQueueSubmit(queue_, 1, &submission, done), "submitting a frame");
}

void Presenter::copy(VkCommandBuffer commands, const AnyView& picture) const {
  VkImage image = swapchain_->image(image_).image;
  const VkImageMemoryBarrier ready{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                   .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                   .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                   .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .image = image,
                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                       0, nullptr, 0, nullptr, 1, &ready);
  const vulkan::Place place = vulkan::place_of(picture);
  const VkExtent2D extent = swapchain_->extent();
  const VkBufferImageCopy region{.bufferOffset = place.offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {extent.width, extent.height, 1}};
  vkCmdCopyBufferToImage(commands, place.buffer, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                         &region);
}

}  // namespace twinbit::viewer
