#include "backends/vulkan/memory_block.h"

#include "core/fail.h"

namespace twinbit::detail {
namespace {

constexpr VkMemoryPropertyFlags kLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags kCached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
constexpr VkMemoryPropertyFlags kMappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

// The specification lists the better of two types with the same properties first.
uint32_t memory_type(const Gpu& gpu, uint32_t allowed, VkMemoryPropertyFlags needed,
                     VkMemoryPropertyFlags liked) {
  for (const VkMemoryPropertyFlags flags : {needed | liked, needed}) {
    for (uint32_t type = 0; type < gpu.memory().memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 &&
          (gpu.memory().memoryTypes[type].propertyFlags & flags) == flags)
        return type;
    }
  }
  fail(ErrorKind::device_fault, "vulkan: the device has no memory with the properties {:#x}",
       needed);
}

}  // namespace

MemoryBlock::MemoryBlock(const Gpu& gpu, int64_t bytes, MemoryUse use,
                         VkExternalMemoryHandleTypeFlags exported)
    : bytes_(bytes) {
  const VulkanFunctions& vk = gpu.vk;
  const std::string action = fmt::format("allocating {} bytes", bytes);
  const bool is_mapped = use != MemoryUse::arrays || (gpu.traits().shares_memory && exported == 0);
  const VkMemoryPropertyFlags needed = is_mapped ? kMappable : kLocal;
  const VkMemoryPropertyFlags liked = is_mapped ? kCached : kLocal;
  // Asking for more than a heap holds is misuse, not a failure that the driver must report.
  const auto require_room = [&](uint32_t type) {
    const auto heap = static_cast<int64_t>(
        gpu.memory().memoryHeaps[gpu.memory().memoryTypes[type].heapIndex].size);
    const int64_t most = std::min(heap, gpu.traits().most_allocation_bytes);
    if (bytes > most)
      fail(ErrorKind::out_of_memory, "vulkan: {} failed: this device's most is {}", action, most);
    return type;
  };
  require_room(memory_type(gpu, ~0u, needed, liked));

  const std::vector<uint32_t>& families = gpu.queue_families();
  const VkExternalMemoryBufferCreateInfo external{
      VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, exported};
  buffer_ =
      gpu.create(vk.CreateBuffer, vk.DestroyBuffer,
                 VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .pNext = exported != 0 ? &external : nullptr,
                                    .size = static_cast<VkDeviceSize>(bytes),
                                    .usage = kUsage,
                                    .sharingMode = families.size() > 1 ? VK_SHARING_MODE_CONCURRENT
                                                                       : VK_SHARING_MODE_EXCLUSIVE,
                                    .queueFamilyIndexCount = static_cast<uint32_t>(families.size()),
                                    .pQueueFamilyIndices = families.data()},
                 action.c_str());
  VkMemoryRequirements requirements{};
  vk.GetBufferMemoryRequirements(gpu.device(), buffer_, &requirements);
  allocation_bytes_ = static_cast<int64_t>(requirements.size);
  const VkMemoryDedicatedAllocateInfo dedicated{
      .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .buffer = buffer_};
  const VkExportMemoryAllocateInfo handles{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                           &dedicated, exported};
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .pNext = exported != 0 ? &handles : nullptr,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  memory_ =
      gpu.create(vk.AllocateMemory, vk.FreeMemory,
                 VkMemoryAllocateInfo{
                     VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, requirements.size,
                     require_room(memory_type(gpu, requirements.memoryTypeBits, needed, liked))},
                 action.c_str());
  check_vulkan(vk.BindBufferMemory(gpu.device(), buffer_, memory_, 0), action.c_str());
  const VkBufferDeviceAddressInfo where{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                        .buffer = buffer_};
  address_ = vk.GetBufferDeviceAddress(gpu.device(), &where);
  if (!is_mapped) return;
  void* mapped = nullptr;
  check_vulkan(vk.MapMemory(gpu.device(), memory_, 0, VK_WHOLE_SIZE, 0, &mapped), action.c_str());
  mapped_ = static_cast<std::byte*>(mapped);
}

}  // namespace twinbit::detail
