#include "render/gpu/image.h"

#include "render/gpu/recorder.h"

namespace twinbit::detail::render {
namespace {

constexpr const char* kAction = "making an image";

bool is_depth(VkFormat format) {
  return format == kDepthFormat || format == kShadowFormat;
}

VkExtent3D extent_of(const AnyView& level) {
  const int rank = level.rank();
  return {uint(level.shape()[rank - 2]), uint(level.shape()[rank - 3]), 1};
}

Array<uint8_t> halved(const View<uint8_t>& level) {
  Shape shape = level.shape();
  const int64_t width = shape[level.rank() - 2] /= 2;
  shape[level.rank() - 3] /= 2;
  Array<uint8_t> half(shape);
  for (int64_t at = 0; at < half.count(); ++at) {
    const int64_t row = at / (4 * width);
    const uint8_t* from = level.data() + 16 * width * row + at / 4 % width * 8 + at % 4;
    half.data()[at] = (from[0] + from[4] + from[8 * width] + from[8 * width + 4] + 2) / 4;
  }
  return half;
}

}  // namespace

GpuImage::GpuImage(const Card& card, VkFormat format, ivec2 size, int samples) {
  create(card,
         {.format = format,
          .extent = {uint(size.x), uint(size.y), 1},
          .mipLevels = 1,
          .arrayLayers = 1,
          .samples = static_cast<VkSampleCountFlagBits>(samples),
          .usage = is_depth(format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                    : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
         VK_IMAGE_VIEW_TYPE_2D);
}

GpuImage::GpuImage(const Card& card, Submissions& submissions, VkFormat format,
                   const std::vector<AnyArray>& levels) {
  const bool has_layers = levels[0].rank() == 4;
  const uint layers = has_layers ? uint(levels[0].shape()[0]) : 1;
  create(card,
         {.format = format,
          .extent = extent_of(levels[0]),
          .mipLevels = uint(levels.size()),
          .arrayLayers = layers,
          .samples = VK_SAMPLE_COUNT_1_BIT,
          .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT},
         has_layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D);
  std::vector<AnyArray> staged;
  staged.reserve(levels.size());
  for (const AnyArray& level : levels) staged.push_back(level.to(card.device()));

  VkCommandBuffer commands = submissions.begin();
  const auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier change{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image_,
        .subresourceRange = whole_};
    card.vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                               &change);
  };
  change_layout(VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  for (uint level = 0; level < staged.size(); ++level) {
    const vulkan::Place place = vulkan::place_of(staged[level]);
    const VkBufferImageCopy region{.bufferOffset = place.offset,
                                   .imageSubresource = {whole_.aspectMask, level, 0, layers},
                                   .imageExtent = extent_of(staged[level])};
    card.vk.CmdCopyBufferToImage(commands, place.buffer, image_,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  }
  change_layout(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  submissions.submit();
  submissions.wait();
}

void GpuImage::create(const Card& card, VkImageCreateInfo info, VkImageViewType kind) {
  const DrawFunctions& vk = card.vk;
  info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
  info.imageType = VK_IMAGE_TYPE_2D;
  info.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
  image_ = card.create(vk.CreateImage, vk.DestroyImage, info, kAction);
  VkMemoryRequirements needs{};
  vk.GetImageMemoryRequirements(card.handle(), image_, &needs);
  memory_ = card.allocate(needs);
  check_vulkan(vk.BindImageMemory(card.handle(), image_, memory_, 0), kAction);
  whole_ = {is_depth(info.format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
            info.mipLevels, 0, info.arrayLayers};
  view_ = card.create(vk.CreateImageView, vk.DestroyImageView,
                      VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            .image = image_,
                                            .viewType = kind,
                                            .format = info.format,
                                            .subresourceRange = whole_},
                      kAction);
}

Samplers::Samplers(const Card& card) {
  VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                           .maxLod = VK_LOD_CLAMP_NONE};
  const auto make = [&](VkSamplerAddressMode edge) {
    info.addressModeU = info.addressModeV = edge;
    return card.create(card.vk.CreateSampler, card.vk.DestroySampler, info, "making a sampler");
  };
  exact = make(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
  info.magFilter = info.minFilter = VK_FILTER_LINEAR;
  info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
  clamped = make(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
  repeating = make(VK_SAMPLER_ADDRESS_MODE_REPEAT);
  info.anisotropyEnable = card.has_anisotropy ? VK_TRUE : VK_FALSE;
  info.maxAnisotropy = 8;
  anisotropic = make(VK_SAMPLER_ADDRESS_MODE_REPEAT);
  info.anisotropyEnable = VK_FALSE;
  info.compareEnable = VK_TRUE;
  info.compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL;
  comparing = make(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
}

std::vector<AnyArray> with_mipmaps(const AnyArray& picture) {
  std::vector levels{picture};
  while (extent_of(levels.back()).width > 1) levels.emplace_back(halved(levels.back()));
  return levels;
}

}  // namespace twinbit::detail::render
