#pragma once

#include <array>

#include "backends/gpu/staging_ring.h"
#include "backends/vulkan/commands.h"
#include "backends/vulkan/resources.h"

namespace twinbit::detail {

class VulkanStaging final : public StagingRing {
 public:
  VulkanStaging(VulkanResources& resources, Commands& commands);

 private:
  static constexpr int kSlots = 4;
  static constexpr int64_t kSlotBytes = 2 << 20;

  std::byte* idle_slot(int slot) override;
  void send(int slot, int64_t offset, std::byte* device, int64_t bytes) override;
  void fetch(const std::byte* device, int slot, int64_t bytes) override;
  vulkan::Place place_of(int slot, int64_t offset = 0) const;

  ArrayMemory& arrays_;
  Commands& commands_;
  MemoryBlock memory_;
  std::array<uint64_t, kSlots> busy_until_{};
};

}  // namespace twinbit::detail
