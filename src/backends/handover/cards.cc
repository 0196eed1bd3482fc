#include "backends/handover/cards.h"

#include "backends/vulkan/resources.h"
#include "core/build_config.h"
#include "core/fail.h"
#include "twinbit/handover.h"

namespace twinbit {
namespace detail::handover {
namespace {

CardId id_of(const VulkanFunctions& vk, VkPhysicalDevice card) {
  VkPhysicalDeviceIDProperties ids{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                  .pNext = &ids};
  vk.GetPhysicalDeviceProperties2(card, &all);
  return std::to_array(ids.deviceUUID);
}

std::optional<CardId> id_of(Device device) {
  if (device.backend() == Backend::vulkan) {
    const Gpu& gpu = resources_of("is_same_card", device)->gpu;
    return id_of(gpu.vk, gpu.physical());
  }
  if constexpr (kCudaBuilt) {
    if (device.backend() == Backend::cuda) return cuda_card_id(device);
  }
  return std::nullopt;
}

}  // namespace

bool are_one_card(Device a, Device b) {
  const std::optional<CardId> id = id_of(a);
  return id && id == id_of(b);
}

}  // namespace detail::handover

bool vulkan::is_same_card(Device device, VkInstance_T* instance, VkPhysicalDevice_T* card) {
  using detail::handover::id_of;
  if (instance == nullptr || card == nullptr)
    detail::refuse("is_same_card: the instance and the card must both be given");
  return id_of(device) ==
         id_of(detail::find_vulkan_functions(detail::open_vulkan_loader(), instance), card);
}

std::span<const char* const> vulkan::sharing_extensions() {
  static constexpr const char* kNames[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                           VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
  return kNames;
}

}  // namespace twinbit
