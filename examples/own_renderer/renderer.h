// Plain Vulkan 1.3, as a program would have before it met Twinbit.
#pragma once

#include <span>
#include <vector>
#include <vulkan/vulkan.hpp>

/// The first card, with one queue that draws and computes.
struct Gpu {
  /// It enables those of the extensions that the card has.
  explicit Gpu(std::span<const char* const> wanted_extensions);

  vk::UniqueInstance instance;
  vk::PhysicalDevice card;
  uint32_t family = 0;
  vk::DeviceCreateInfo create_info;
  vk::UniqueDevice device;

 private:
  // What `create_info` points to.
  float priority_ = 1;
  vk::DeviceQueueCreateInfo queue_;
  std::vector<const char*> extensions_;
  vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                     vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>
      features_;
};

/// As in sea.vert.
struct Grid {
  uint64_t vertices;
  uint32_t side;
};

/// Draws a grid, and copies the picture to a buffer as RGBA.
class Renderer {
 public:
  static constexpr uint32_t kWidth = 960;
  static constexpr uint32_t kHeight = 540;

  Renderer(const Gpu& gpu, const Grid& grid, vk::Buffer picture, uint64_t offset);

  vk::Semaphore frames_drawn() const { return *frames_drawn_; }
  /// Once `ready` has come to `value`. `frames_drawn` then comes to `count`.
  void draw(vk::Semaphore ready, uint64_t value, uint64_t count) const;
  void wait_for(uint64_t count) const;

 private:
  void make_target();
  void make_pipeline();
  void record(const Grid& grid, vk::Buffer picture, uint64_t offset) const;

  const Gpu& gpu_;
  vk::UniqueDeviceMemory memory_;
  vk::UniqueImage image_;
  vk::UniqueImageView view_;
  vk::UniquePipelineLayout layout_;
  vk::UniquePipeline pipeline_;
  vk::UniqueCommandPool pool_;
  vk::CommandBuffer commands_;
  vk::UniqueSemaphore frames_drawn_;
};
