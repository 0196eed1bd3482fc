#pragma once

#include <array>
#include <optional>

#include "display/swapchain.h"
#include "display/window.h"
#include "twinbit/render.h"

namespace twinbit::viewer {

/// Puts the renderer's pictures in a window, without their leaving the GPU.
class Presenter {
 public:
  static constexpr uint32_t kFramesUnderWay = 2;
  using Record = std::function<void(VkCommandBuffer)>;

  /// Both must outlive it.
  Presenter(const Graphics& graphics, const Window& window);
  ~Presenter();
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;

  PixelOrder order() const;
  VkQueue queue() const { return queue_; }
  /// The one in which an overlay is drawn.
  VkRenderPass pass() const { return pass_.get(); }

  /// Gets the next image, and returns its size, or nothing if there is none for now. After a size,
  /// `present` must come next.
  std::optional<VkExtent2D> acquire();
  /// Copies a picture of that size, once it is `whole`, and draws the overlay on top.
  void present(const AnyView& picture, const vulkan::TimelinePoint& whole, const Record& overlay);
  /// Runs commands, and waits for them.
  void run(const Record& record);
  /// Until no picture, and no semaphore of a renderer, is in use.
  void wait() const;

 private:
  struct Frame {
    VkCommandBuffer commands = nullptr;
    Owned<VkSemaphore> acquired;
    Owned<VkFence> done;
  };

  void submit(const Frame& frame, VkSubmitInfo submission, const Record& record);
  void copy(VkCommandBuffer commands, const AnyView& picture) const;

  const Graphics& graphics_;
  const Window& window_;
  VkDevice device_;
  VkQueue queue_ = nullptr;
  Owned<VkSurfaceKHR> surface_;
  VkSurfaceFormatKHR format_;
  Owned<VkRenderPass> pass_;
  Owned<VkCommandPool> pool_;
  std::array<Frame, kFramesUnderWay> frames_;
  std::unique_ptr<Swapchain> swapchain_;
  VkExtent2D fitted_to_{};  // No size, if the swapchain is out of date.
  size_t frame_ = 0;
  uint32_t image_ = 0;
};

}  // namespace twinbit::viewer
