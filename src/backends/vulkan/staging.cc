#include "backends/vulkan/staging.h"

namespace twinbit::detail {

VulkanStaging::VulkanStaging(VulkanResources& resources, Commands& commands)
    : StagingRing(kSlots, kSlotBytes),
      arrays_(resources.memory),
      commands_(commands),
      memory_(resources.gpu, kSlots * kSlotBytes, MemoryUse::staging) {}

std::byte* VulkanStaging::idle_slot(int slot) {
  if (busy_until_[slot] > commands_.sent_value()) commands_.flush();
  commands_.timeline()->wait(busy_until_[slot]);
  return memory_.mapped() + place_of(slot).offset;
}

void VulkanStaging::send(int slot, int64_t offset, std::byte* device, int64_t bytes) {
  commands_.copy(place_of(slot, offset), arrays_.place_of(device), bytes);
  busy_until_[slot] = commands_.sent_value() + 1;
  if (bytes == kSlotBytes) commands_.flush();  // It travels while the next is filled.
}

void VulkanStaging::fetch(const std::byte* device, int slot, int64_t bytes) {
  commands_.copy(arrays_.place_of(device), place_of(slot), bytes);
  busy_until_[slot] = commands_.flush();
}

vulkan::Place VulkanStaging::place_of(int slot, int64_t offset) const {
  const uint64_t first = slot * kSlotBytes + offset;
  return {memory_.buffer(), first, memory_.address() + first};
}

}  // namespace twinbit::detail
