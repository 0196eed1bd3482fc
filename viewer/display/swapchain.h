#pragma once

#include "display/owned.h"
#include "twinbit/vulkan.h"

namespace twinbit::viewer {

/// A window's images, at one size.
class Swapchain {
 public:
  struct Image {
    VkImage image;
    Owned<VkImageView> view;
    Owned<VkFramebuffer> framebuffer;
    /// It is the image's, not a frame's: only acquiring the image again shows that it is free.
    Owned<VkSemaphore> drawn;
  };

  struct Target {
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkRenderPass pass;
  };

  /// Null if the window has no area. Nothing may still be using `old`, which may be null.
  static std::unique_ptr<Swapchain> fit(const vulkan::Handles& handles, const Target& target,
                                        VkExtent2D pixels, const Swapchain* old);

  VkSwapchainKHR handle() const { return swapchain_.get(); }
  VkExtent2D extent() const { return extent_; }
  const Image& image(uint32_t index) const { return images_[index]; }

 private:
  void add_image(VkDevice device, const Target& target, VkImage image);

  Owned<VkSwapchainKHR> swapchain_;
  VkExtent2D extent_{};
  std::vector<Image> images_;
};

}  // namespace twinbit::viewer
