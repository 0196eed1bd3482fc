#pragma once

#include <cstddef>

#include "backends/vulkan/gpu.h"

namespace twinbit::detail {

enum class MemoryUse {
  arrays,   ///< The GPU's own memory; mapped, if it shares that with the CPU.
  staging,  ///< Written and read by both.
};

/// One allocation of the driver's, and a buffer over all of it.
class MemoryBlock {
 public:
  /// The last three are for the caller's own drawing.
  static constexpr VkBufferUsageFlags kUsage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

  /// With `exported`, the kinds of handle that another API may get of it, the allocation is a
  /// dedicated one, and is not mapped.
  MemoryBlock(const Gpu& gpu, int64_t bytes, MemoryUse use,
              VkExternalMemoryHandleTypeFlags exported = 0);

  VkBuffer buffer() const { return buffer_; }
  int64_t bytes() const { return bytes_; }
  VkDeviceMemory allocation() const { return memory_; }
  int64_t allocation_bytes() const { return allocation_bytes_; }
  /// As shaders see it.
  uint64_t address() const { return address_; }
  /// Null where the CPU cannot reach it.
  std::byte* mapped() const { return mapped_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  int64_t bytes_;
  int64_t allocation_bytes_ = 0;
  uint64_t address_ = 0;
  std::byte* mapped_ = nullptr;
};

}  // namespace twinbit::detail
