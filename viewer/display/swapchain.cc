#include "display/swapchain.h"

#include <algorithm>
#include <bit>

namespace twinbit::viewer {
namespace {

VkExtent2D extent_for(const VkSurfaceCapabilitiesKHR& allowed, VkExtent2D pixels) {
  // Otherwise, as on Wayland, the swapchain decides the window's size.
  if (allowed.currentExtent.width != UINT32_MAX) return allowed.currentExtent;
  return {std::clamp(pixels.width, allowed.minImageExtent.width, allowed.maxImageExtent.width),
          std::clamp(pixels.height, allowed.minImageExtent.height, allowed.maxImageExtent.height)};
}

}  // namespace

std::unique_ptr<Swapchain> Swapchain::fit(const vulkan::Handles& handles, const Target& target,
                                          VkExtent2D pixels, const Swapchain* old) {
  constexpr VkImageUsageFlags kUsage =
      VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it.
  VkSurfaceCapabilitiesKHR allowed{};
  check(
      vkGetPhysicalDeviceSurfaceCapabilitiesKHR(handles.physical_device, target.surface, &allowed),
      "asking for the window's size");
  if ((allowed.supportedUsageFlags & kUsage) != kUsage) {
    throw Error(ErrorKind::device_unavailable, "vulkan: this driver cannot copy into a window");
  }
  auto made = std::make_unique<Swapchain>();
  made->extent_ = extent_for(allowed, pixels);
  if (made->extent_.width == 0 || made->extent_.height == 0) return nullptr;

  const uint32_t most_images = allowed.maxImageCount > 0 ? allowed.maxImageCount : UINT32_MAX;
  made->swapchain_ = make(handles.device, vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                          {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                           .surface = target.surface,
                           .minImageCount = std::clamp(3u, allowed.minImageCount, most_images),
                           .imageFormat = target.format.format,
                           .imageColorSpace = target.format.colorSpace,
                           .imageExtent = made->extent_,
                           .imageArrayLayers = 1,
                           .imageUsage = kUsage,
                           .preTransform = allowed.currentTransform,
                           // The lowest bit is for an opaque window.
                           .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(
                               1 << std::countr_zero(allowed.supportedCompositeAlpha)),
                           .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                           .clipped = VK_TRUE,
                           .oldSwapchain = old != nullptr ? old->handle() : nullptr});
  for (VkImage image : list_of<VkImage>(vkGetSwapchainImagesKHR, handles.device, made->handle())) {
    made->add_image(handles.device, target, image);
  }
  return made;
}

void Swapchain::add_image(VkDevice device, const Target& target, VkImage image) {
  Owned<VkImageView> view = make(device, vkCreateImageView, vkDestroyImageView,
                                 {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = target.format.format,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
  VkImageView attachment = view.get();
  Owned<VkFramebuffer> framebuffer = make(device, vkCreateFramebuffer, vkDestroyFramebuffer,
                                          {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = target.pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &attachment,
                                           .width = extent_.width,
                                           .height = extent_.height,
                                           .layers = 1});
  images_.push_back({image, std::move(view), std::move(framebuffer), make_semaphore(device)});
}

}  // namespace twinbit::viewer
