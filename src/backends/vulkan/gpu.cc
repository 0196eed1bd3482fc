#include "backends/vulkan/gpu.h"

#include <algorithm>
#include <limits>
#include <span>

#include "backends/vulkan/features.h"
#include "core/fail.h"

namespace twinbit::detail {
namespace {

constexpr uint32_t kMostLanes = 4;
constexpr uint32_t kMostBusLanes = 2;

GpuTraits traits_of(const VulkanFunctions& vk, VkPhysicalDevice physical) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it.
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
  constexpr VkSubgroupFeatureFlags kNeeded =
      VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT;
  if ((v11.subgroupSupportedOperations & kNeeded) != kNeeded || v11.subgroupSize < 4) {
    fail(ErrorKind::device_unavailable, "{} lacks subgroup arithmetic or shuffles",
         properties.deviceName);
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
                      : is_integrated ? 32768
                                      : 131072,
      .most_trips =
          v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? 60'000 : std::numeric_limits<int64_t>::max(),
      .most_allocation_bytes =
          static_cast<int64_t>(std::min<uint64_t>(v11.maxMemoryAllocationSize, uint64_t{1} << 62)),
      .timestamp_seconds = limits.timestampPeriod * 1e-9,
      .is_software = is_cpu,
      .shares_memory = is_cpu || is_integrated,
      .rounds_on_request = v12.shaderRoundingModeRTEFloat32 != 0,
      .keeps_specials_on_request = v12.shaderSignedZeroInfNanPreserveFloat32 != 0,
      .has_rounded_doubles = v12.shaderRoundingModeRTEFloat64 != 0};
}

constexpr const char* kDotsExtension = VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME;

bool has_extension(const VulkanFunctions& vk, VkPhysicalDevice physical, std::string_view name) {
  const char* const action = "listing the device's extensions";
  uint32_t count = 0;
  check_vulkan(vk.EnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr), action);
  std::vector<VkExtensionProperties> extensions(count);
  check_vulkan(vk.EnumerateDeviceExtensionProperties(physical, nullptr, &count, extensions.data()),
               action);
  return std::ranges::any_of(
      extensions, [&](const auto& extension) { return extension.extensionName == name; });
}

// The extension's one feature comes with it. A software driver uses it, fast or not, so that tests
// reach those shaders.
bool has_byte_dots(const VulkanFunctions& vk, VkPhysicalDevice physical) {
  if (!has_extension(vk, physical, kDotsExtension)) return false;
  VkPhysicalDeviceShaderIntegerDotProductProperties dots{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                  .pNext = &dots};
  vk.GetPhysicalDeviceProperties2(physical, &all);
  return dots.integerDotProduct4x8BitPackedSignedAccelerated != VK_FALSE ||
         all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

std::vector<VkQueueFamilyProperties> families_of(const VulkanFunctions& vk,
                                                 VkPhysicalDevice physical) {
  uint32_t count = 0;
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  return families;
}

bool can_work(const VkQueueFamilyProperties& family) {
  return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0 && family.timestampValidBits > 0;
}

// On an H100, such queues overlap better than those that draw, and run a box blur 1.6 times as
// fast.
bool works_without_drawing(const VkQueueFamilyProperties& family) {
  return can_work(family) && (family.queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0;
}

bool only_copies(const VkQueueFamilyProperties& family) {
  return (family.queueFlags & ~VK_QUEUE_SPARSE_BINDING_BIT) == VK_QUEUE_TRANSFER_BIT;
}

bool was_created(const vulkan::Handles& handles) {
  const VkDeviceCreateInfo& info = *handles.create_info;
  return std::ranges::any_of(std::span(info.pQueueCreateInfos, info.queueCreateInfoCount),
                             [&](const VkDeviceQueueCreateInfo& queues) {
                               return queues.queueFamilyIndex == handles.queue_family &&
                                      queues.flags == 0 && handles.queue_index < queues.queueCount;
                             });
}

}  // namespace

Gpu::Gpu(const VulkanFunctions& functions, VkPhysicalDevice physical)
    : vk(functions),
      physical_(physical),
      traits_(traits_of(functions, physical)),
      device_(nullptr, {functions.DestroyDevice}) {
  Features present(vk, physical);
  if (const std::string_view name = present.first_missing(); !name.empty())
    fail(ErrorKind::device_unavailable, "{} lacks {}", traits_.description, name);
  traits_.has_rounded_doubles &= present.has_doubles();
  traits_.has_byte_dots = has_byte_dots(vk, physical);
  vk.GetPhysicalDeviceMemoryProperties(physical, &memory_);
  open(physical);
}

Gpu::Gpu(const VulkanFunctions& functions, const vulkan::Handles& adopted)
    : vk(functions),
      physical_(adopted.physical_device),
      given_extensions_(adopted.create_info->ppEnabledExtensionNames,
                        adopted.create_info->ppEnabledExtensionNames +
                            adopted.create_info->enabledExtensionCount),
      owner_(adopted.owner),
      traits_(traits_of(functions, adopted.physical_device)),
      families_{adopted.queue_family},
      device_(adopted.device, {nullptr}) {
  Features enabled(*adopted.create_info);
  if (const std::string_view name = enabled.first_missing(); !name.empty())
    refuse("AdoptedDevice: the device was made without {}; enable it", name);
  traits_.has_rounded_doubles &= enabled.has_doubles();
  if (!was_created(adopted)) {
    refuse("AdoptedDevice: the device was made without queue {} of family {}", adopted.queue_index,
           adopted.queue_family);
  }
  const std::vector<VkQueueFamilyProperties> families = families_of(vk, adopted.physical_device);
  if (adopted.queue_family >= families.size() || !can_work(families[adopted.queue_family]))
    refuse("AdoptedDevice: queue family {} lacks compute or timestamps", adopted.queue_family);
  traits_.timestamp_bits = static_cast<int>(families[adopted.queue_family].timestampValidBits);
  vk.GetPhysicalDeviceMemoryProperties(adopted.physical_device, &memory_);
  vk.GetDeviceQueue(device(), adopted.queue_family, adopted.queue_index,
                    &lanes_.emplace_back().queue);
}

bool Gpu::was_given(std::string_view extension) const {
  return std::ranges::find(given_extensions_, extension) != given_extensions_.end();
}

double Gpu::seconds_between(uint64_t start, uint64_t end) const {
  const int unused_bits = 64 - traits_.timestamp_bits;
  const int64_t ticks = static_cast<int64_t>((end - start) << unused_bits) >> unused_bits;
  return static_cast<double>(ticks) * traits_.timestamp_seconds;
}

Gpu::Lane* Gpu::bus_lane(Direction direction) {
  if (bus_lanes_.empty()) return nullptr;
  return direction == Direction::upload ? &bus_lanes_.front() : &bus_lanes_.back();
}

void Gpu::open(VkPhysicalDevice physical) {
  const std::vector<VkQueueFamilyProperties> families = families_of(vk, physical);
  auto working = std::ranges::find_if(families, works_without_drawing);
  if (working == families.end()) working = std::ranges::find_if(families, can_work);
  if (working == families.end())
    fail(ErrorKind::device_unavailable, "{} has no compute queue with timestamps",
         traits_.description);
  traits_.timestamp_bits = static_cast<int>(working->timestampValidBits);

  const std::vector<float> priorities(kMostLanes, 0.5f);
  std::vector<VkDeviceQueueCreateInfo> queues;
  const auto ask_for = [&](auto family, uint32_t most) {
    families_.push_back(static_cast<uint32_t>(family - families.begin()));
    queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                      .queueFamilyIndex = families_.back(),
                      .queueCount = std::min(family->queueCount, most),
                      .pQueuePriorities = priorities.data()});
  };
  ask_for(working, kMostLanes);
  const auto copying = std::ranges::find_if(families, only_copies);
  if (copying != families.end()) ask_for(copying, kMostBusLanes);

  Features wanted;
  wanted.turn_on_needed(traits_.has_rounded_doubles);
  if (traits_.has_byte_dots) wanted.turn_on_dots();
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = wanted.chain(),
                                .queueCreateInfoCount = static_cast<uint32_t>(queues.size()),
                                .pQueueCreateInfos = queues.data(),
                                .enabledExtensionCount = traits_.has_byte_dots ? 1u : 0u,
                                .ppEnabledExtensionNames = &kDotsExtension};
  VkDevice opened = nullptr;
  check_vulkan(vk.CreateDevice(physical, &info, nullptr, &opened), "opening the device");
  device_.reset(opened);
  for (const VkDeviceQueueCreateInfo& family : queues) {
    std::deque<Lane>& lanes = &family == queues.data() ? lanes_ : bus_lanes_;
    for (uint32_t index = 0; index < family.queueCount; ++index)
      vk.GetDeviceQueue(opened, family.queueFamilyIndex, index, &lanes.emplace_back().queue);
  }
}

}  // namespace twinbit::detail
