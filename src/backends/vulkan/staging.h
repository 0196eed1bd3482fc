#pragma once

#include <array>

#include "backends/vulkan/commands.h"
#include "backends/vulkan/heap.h"

namespace twinbit::detail {

/// Moves ordinary host memory through a ring of slots that both sides see, so that the host fills
/// or empties one slot while others are in transit.
class VulkanStaging {
 public:
  VulkanStaging(const Gpu& gpu, Commands& commands);

  void upload(const std::byte* host, const Heap::Place& device, int64_t bytes);
  void download(const Heap::Place& device, std::byte* host, int64_t bytes);

 private:
  static constexpr int kSlots = 4;
  static constexpr int64_t kSlotBytes = 2 << 20;

  /// Waits until the slot's last transfer has ended, and gives its offset.
  int64_t idle_slot(int64_t turn) const;
  void transfer(int64_t turn, VkBuffer from, int64_t from_offset, VkBuffer to, int64_t to_offset,
                int64_t bytes);

  const Gpu& gpu_;
  Commands& commands_;
  MemoryBlock memory_;
  std::array<uint64_t, kSlots> busy_until_{};
  int64_t turn_ = 0;
};

}  // namespace twinbit::detail
