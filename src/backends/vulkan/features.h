// The optional parts of Vulkan 1.2 that the shaders use.
#pragma once

#include <string_view>

#include "backends/vulkan/functions.h"

namespace twinbit::detail {

class Features {
 public:
  /// All off.
  Features() = default;
  /// Those that a device has.
  Features(const VulkanFunctions& vk, VkPhysicalDevice physical);
  /// Those that were enabled, by any of the structures that can say so.
  explicit Features(const VkDeviceCreateInfo& info);
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  /// The name of a needed feature that is off; empty if none is.
  std::string_view first_missing();
  bool has_doubles() const { return all_.features.shaderFloat64 != VK_FALSE; }

  void turn_on_needed(bool doubles);
  /// The device must be made with VK_KHR_shader_integer_dot_product.
  void turn_on_dots() { v12_.pNext = &dots_; }
  /// Vulkan 1.0's, for turning on more of them.
  VkPhysicalDeviceFeatures& core() { return all_.features; }
  /// For `VkDeviceCreateInfo::pNext`.
  const void* chain() const { return &all_; }

 private:
  auto needed();
  void read(const VkBaseInStructure& link);

  VkPhysicalDeviceShaderIntegerDotProductFeatures dots_{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES,
      .shaderIntegerDotProduct = VK_TRUE};
  VkPhysicalDeviceVulkan12Features v12_{.sType =
                                            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features v11_{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12_};
  VkPhysicalDeviceFeatures2 all_{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                 .pNext = &v11_};
};

}  // namespace twinbit::detail
