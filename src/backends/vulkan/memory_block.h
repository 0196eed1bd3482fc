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
  MemoryBlock(const Gpu& gpu, int64_t bytes, MemoryUse use);

  VkBuffer buffer() const { return buffer_; }
  int64_t bytes() const { return bytes_; }
  /// As shaders see it.
  uint64_t address() const { return address_; }
  /// Null where the CPU cannot reach it.
  std::byte* mapped() const { return mapped_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  int64_t bytes_;
  uint64_t address_ = 0;
  std::byte* mapped_ = nullptr;
};

}  // namespace twinbit::detail
