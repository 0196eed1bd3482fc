#include "backends/vulkan/gpu.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "core/fail.h"

namespace twinbit::detail {
namespace {

constexpr uint32_t kMostLanes = 4;

struct Features {
  Features() = default;
  Features(const Features&) = delete;

  VkPhysicalDeviceVulkan12Features v12{.sType =
                                           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
  VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                .pNext = &v11};

  std::array<std::pair<const char*, VkBool32*>, 6> needed() {
    return {{{"shaderInt64", &all.features.shaderInt64},
             {"storageBuffer16BitAccess", &v11.storageBuffer16BitAccess},
             {"storageBuffer8BitAccess", &v12.storageBuffer8BitAccess},
             {"bufferDeviceAddress", &v12.bufferDeviceAddress},
             {"scalarBlockLayout", &v12.scalarBlockLayout},
             {"timelineSemaphore", &v12.timelineSemaphore}}};
  }
};

GpuTraits traits_of(const VulkanFunctions& vk, VkPhysicalDevice physical) {
  VkPhysicalDeviceVulkan12Properties v12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceVulkan11Properties v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                  .pNext = &v11};
  const VkPhysicalDeviceProperties& properties = all.properties;
  vk.GetPhysicalDeviceProperties(physical, &all.properties);
  if (properties.apiVersion < VK_API_VERSION_1_2) {
    fail(ErrorKind::device_unavailable, "the driver of {} is older than Vulkan 1.2",
         properties.deviceName);
  }
  vk.GetPhysicalDeviceProperties2(physical, &all);
  if ((v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT) == 0 ||
      v11.subgroupSize < 4) {
    fail(ErrorKind::device_unavailable, "{} lacks subgroup arithmetic", properties.deviceName);
  }
  const VkPhysicalDeviceLimits& limits = properties.limits;
  const bool is_cpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  const bool is_integrated = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  return {
      .description =
          fmt::format("{}, {} {}", properties.deviceName, v12.driverName, v12.driverInfo),
      .shared_bytes = static_cast<int>(limits.maxComputeSharedMemorySize),
      .most_threads = static_cast<int>(
          std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0])),

      .most_groups = limits.maxComputeWorkGroupCount[0],
      .busy_threads = is_cpu          ? 2048
                      : is_integrated ? 8192
                                      : 32768,
      .most_trips =
          v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? 60'000 : std::numeric_limits<int64_t>::max(),
      .most_allocation_bytes =
          static_cast<int64_t>(std::min<uint64_t>(v11.maxMemoryAllocationSize, uint64_t{1} << 62)),
      .timestamp_seconds = limits.timestampPeriod * 1e-9,
      .is_software = is_cpu,
      .shares_memory = is_cpu || is_integrated,
      .rounds_on_request = v12.shaderRoundingModeRTEFloat32 != 0,
      .keeps_specials_on_request = v12.shaderSignedZeroInfNanPreserveFloat32 != 0};
}

}  // namespace

Gpu::Gpu(const VulkanFunctions& functions, VkPhysicalDevice physical)
    : vk(functions),
      traits_(traits_of(functions, physical)),
      device_(nullptr, {functions.DestroyDevice}) {
  Features present;
  vk.GetPhysicalDeviceFeatures2(physical, &present.all);
  for (const auto& [name, has] : present.needed()) {
    if (*has == VK_FALSE)
      fail(ErrorKind::device_unavailable, "{} lacks {}", traits_.description, name);
  }
  vk.GetPhysicalDeviceMemoryProperties(physical, &memory_);
  open(physical);
}

void Gpu::open(VkPhysicalDevice physical) {
  uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& each) {
    return (each.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0 && each.timestampValidBits > 0;
  });
  if (family == families.end())
    fail(ErrorKind::device_unavailable, "{} has no compute queue with timestamps",
         traits_.description);
  family_ = static_cast<uint32_t>(family - families.begin());
  traits_.timestamp_bits = static_cast<int>(family->timestampValidBits);

  Features wanted;
  for (const auto& [name, has] : wanted.needed()) *has = VK_TRUE;
  const std::vector<float> priorities(std::min(family->queueCount, kMostLanes), 0.5f);
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = family_,
                                       .queueCount = static_cast<uint32_t>(priorities.size()),
                                       .pQueuePriorities = priorities.data()};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &wanted.all,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queues};
  VkDevice opened = nullptr;
  check_vulkan(vk.CreateDevice(physical, &info, nullptr, &opened), "opening the device");
  device_.reset(opened);
  for (uint32_t index = 0; index < queues.queueCount; ++index)
    vk.GetDeviceQueue(opened, family_, index, &lanes_.emplace_back().queue);
}

}  // namespace twinbit::detail
