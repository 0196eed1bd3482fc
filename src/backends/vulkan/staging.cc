#include "backends/vulkan/staging.h"

#include <algorithm>
#include <cstring>

#include "core/portable.h"

namespace twinbit::detail {

VulkanStaging::VulkanStaging(const Gpu& gpu, Commands& commands)
    : gpu_(gpu), commands_(commands), memory_(gpu, kSlots * kSlotBytes, MemoryUse::staging) {}

void VulkanStaging::upload(const std::byte* host, const Heap::Place& device, int64_t bytes) {
  for (int64_t at = 0; at < bytes; at += kSlotBytes) {
    const int64_t size = std::min(kSlotBytes, bytes - at);
    const int64_t slot = idle_slot(turn_);
    std::memcpy(memory_.mapped() + slot, host + at, size);
    transfer(turn_++, memory_.buffer(), slot, device.buffer, device.offset + at, size);
  }
}

void VulkanStaging::download(const Heap::Place& device, std::byte* host, int64_t bytes) {
  const int64_t pieces = divide_up(bytes, kSlotBytes);
  const auto size_of_piece = [&](int64_t piece) {
    return std::min(kSlotBytes, bytes - piece * kSlotBytes);
  };
  int64_t asked = 0;
  for (int64_t piece = 0; piece < pieces; ++piece) {
    for (; asked < std::min(pieces, piece + kSlots); ++asked) {
      transfer(turn_ + asked, device.buffer, device.offset + asked * kSlotBytes, memory_.buffer(),
               idle_slot(turn_ + asked), size_of_piece(asked));
    }
    std::memcpy(host + piece * kSlotBytes, memory_.mapped() + idle_slot(turn_ + piece),
                size_of_piece(piece));
  }
  turn_ += pieces;
}

int64_t VulkanStaging::idle_slot(int64_t turn) const {
  commands_.timeline()->wait(busy_until_[turn % kSlots]);
  return turn % kSlots * kSlotBytes;
}

void VulkanStaging::transfer(int64_t turn, VkBuffer from, int64_t from_offset, VkBuffer to,
                             int64_t to_offset, int64_t bytes) {
  const VkBufferCopy region{static_cast<VkDeviceSize>(from_offset),
                            static_cast<VkDeviceSize>(to_offset), static_cast<VkDeviceSize>(bytes)};
  gpu_.vk.CmdCopyBuffer(commands_.next(), from, to, 1, &region);
  busy_until_[turn % kSlots] = commands_.flush();
}

}  // namespace twinbit::detail
