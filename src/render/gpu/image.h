#pragma once

#include "render/gpu/submissions.h"
#include "render/records.h"

namespace twinbit::detail::render {

/// A Vulkan image with its memory, and a view of all of it.
class GpuImage {
 public:
  GpuImage() = default;
  /// One to rasterise into.
  GpuImage(const Card& card, VkFormat format, ivec2 size, int samples);
  /// A texture. Its levels are host arrays from the largest down: (height, width, 4), or (layers,
  /// height, width, 4). It waits for the upload.
  GpuImage(const Card& card, Submissions& submissions, VkFormat format,
           const std::vector<AnyArray>& levels);

  VkImageView view() const { return view_; }

 private:
  void create(const Card& card, VkImageCreateInfo info, VkImageViewType kind);

  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  VkImageSubresourceRange whole_{};
};

/// All of them interpolate, except `exact`.
struct Samplers {
  explicit Samplers(const Card& card);

  Owned<VkSampler> exact, clamped, repeating, anisotropic, comparing;
};

/// A square picture of bytes, whose side is a power of two, and its ever smaller halves.
std::vector<AnyArray> with_mipmaps(const AnyArray& picture);

}  // namespace twinbit::detail::render
