#include "render/gpu/card.h"

#include <algorithm>

#include "backends/vulkan/features.h"
#include "backends/vulkan/instance.h"
#include "core/fail.h"
#include "core/forks.h"

namespace twinbit {
namespace {

using namespace detail;
using render::DrawFunctions;

DrawFunctions find_functions(const VulkanInstance& instance) {
  const PFN_vkGetInstanceProcAddr find = open_vulkan_loader();
  DrawFunctions functions{instance.functions()};
#define TWINBIT_FIND(name) \
  functions.name = reinterpret_cast<PFN_vk##name>(find(instance.handle(), "vk" #name));
  TWINBIT_DRAW_FUNCTIONS(TWINBIT_FIND)
#undef TWINBIT_FIND
  return functions;
}

/// What a physical device offers.
struct Offer {
  Offer(const DrawFunctions& vk, VkPhysicalDevice card) : physical(card) {
    vk.GetPhysicalDeviceProperties(card, &properties);
    vk.GetPhysicalDeviceFeatures(card, &features);
    uint32_t count = 0;
    vk.GetPhysicalDeviceQueueFamilyProperties(card, &count, nullptr);
    families.resize(count);
    vk.GetPhysicalDeviceQueueFamilyProperties(card, &count, families.data());
    const char* const action = "listing the device's extensions";
    check_vulkan(vk.EnumerateDeviceExtensionProperties(card, nullptr, &count, nullptr), action);
    extensions.resize(count);
    check_vulkan(vk.EnumerateDeviceExtensionProperties(card, nullptr, &count, extensions.data()),
                 action);
  }

  bool has(std::string_view name) const {
    return std::ranges::any_of(extensions,
                               [&](const auto& each) { return each.extensionName == name; });
  }

  /// The count of families, if none can draw.
  uint32_t drawing_family() const {
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto can_draw = [](const VkQueueFamilyProperties& family) {
      return (family.queueFlags & kNeeded) == kNeeded && family.timestampValidBits > 0;
    };
    return static_cast<uint32_t>(std::ranges::find_if(families, can_draw) - families.begin());
  }

  /// Empty if it lacks nothing.
  std::string_view lack(const DrawFunctions& vk, const GraphicsOptions& options) const {
    if (properties.apiVersion < VK_API_VERSION_1_2) return "Vulkan 1.2";
    if (drawing_family() == families.size()) return "a graphics queue with timestamps";
    if (features.multiDrawIndirect == VK_FALSE) return "multiDrawIndirect";
    if (features.drawIndirectFirstInstance == VK_FALSE) return "drawIndirectFirstInstance";
    if (features.fullDrawIndexUint32 == VK_FALSE) return "fullDrawIndexUint32";
    if (features.depthClamp == VK_FALSE) return "depthClamp";
    if (options.presents && !has(VK_KHR_SWAPCHAIN_EXTENSION_NAME)) return "swapchains";
    return Features(vk, physical).first_missing();
  }

  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceFeatures features{};
  std::vector<VkQueueFamilyProperties> families;
  std::vector<VkExtensionProperties> extensions;
};

Offer choose(const DrawFunctions& vk, const VulkanInstance& instance,
             const GraphicsOptions& options) {
  std::optional<Offer> first;
  std::string lacks;
  for (VkPhysicalDevice card : instance.devices()) {
    Offer offer(vk, card);
    if (const std::string_view lack = offer.lack(vk, options); !lack.empty()) {
      lacks += fmt::format("; {} lacks {}", offer.properties.deviceName, lack);
    } else if (options.beside && vulkan::is_same_card(*options.beside, instance.handle(), card)) {
      return offer;
    } else if (!first) {
      first = std::move(offer);
    }
  }
  if (first) return *first;
  fail(ErrorKind::device_unavailable, "no Vulkan device can draw{}",
       lacks.empty() ? "; install the GPU's driver, or on Debian or Ubuntu mesa-vulkan-drivers"
                     : lacks);
}

}  // namespace

Graphics::Parts::Parts(const GraphicsOptions& options) {
  if (!gpu_drivers.claim()) {
    fail(ErrorKind::device_unavailable,
         "nothing can be drawn: this process was forked from one that had started a GPU driver; "
         "spawn the process in place of forking it");
  }
  const VulkanInstance& instance = VulkanInstance::get();
  vk = find_functions(instance);
  const Offer offer = choose(vk, instance, options);
  const uint32_t family = offer.drawing_family();
  properties = offer.properties;
  timestamp_bits = static_cast<int>(offer.families[family].timestampValidBits);
  // lavapipe's is many times slower than its plain filter.
  has_anisotropy = offer.features.samplerAnisotropy != VK_FALSE &&
                   properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;

  Features wanted;
  wanted.turn_on_needed(offer.features.shaderFloat64 != VK_FALSE);
  wanted.core().multiDrawIndirect = VK_TRUE;
  wanted.core().drawIndirectFirstInstance = VK_TRUE;
  wanted.core().fullDrawIndexUint32 = VK_TRUE;
  wanted.core().depthClamp = VK_TRUE;
  wanted.core().samplerAnisotropy = has_anisotropy ? VK_TRUE : VK_FALSE;
  std::vector<const char*> extensions;
  std::ranges::copy_if(vulkan::sharing_extensions(), std::back_inserter(extensions),
                       [&](const char* name) { return offer.has(name); });
  if (options.presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  const float priority = 0.5f;
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = wanted.chain(),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queues,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  VkDevice opened = nullptr;
  check_vulkan(vk.CreateDevice(offer.physical, &info, nullptr, &opened), "opening the device");
  vk.GetDeviceQueue(opened, family, 0, &queue);
  handles = {instance.handle(), offer.physical, opened, &info, family};
  // Seas and crowds keep tables on the devices that computed them, and may outlive this.
  handles.owner = std::shared_ptr<VkDevice_T>(
      opened, [destroy = vk.DestroyDevice](VkDevice device) { destroy(device, nullptr); });
  adopted = std::make_unique<vulkan::AdoptedDevice>(handles);
  handles.create_info = nullptr;
}

Owned<VkDeviceMemory> Graphics::Parts::allocate(const VkMemoryRequirements& needs) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vk.GetPhysicalDeviceMemoryProperties(handles.physical_device, &memory);
  // Vulkan promises that one of the allowed types is the device's own.
  uint32_t type = 0;
  while ((needs.memoryTypeBits >> type & 1) == 0 ||
         (memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) == 0)
    ++type;
  const std::string action = fmt::format("allocating {} bytes to draw with", needs.size);
  if (needs.size > memory.memoryHeaps[memory.memoryTypes[type].heapIndex].size)
    check_vulkan(VK_ERROR_OUT_OF_DEVICE_MEMORY, action.c_str());
  return create(
      vk.AllocateMemory, vk.FreeMemory,
      VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type},
      action.c_str());
}

Graphics::Graphics(const GraphicsOptions& options) : parts_(std::make_unique<Parts>(options)) {}
Graphics::~Graphics() = default;

const vulkan::AdoptedDevice& Graphics::adopted() const {
  return *parts_->adopted;
}

const vulkan::Handles& Graphics::handles() const {
  return parts_->handles;
}

}  // namespace twinbit
