#pragma once

#include <array>

#include "backends/cuda/runtime.h"
#include "backends/gpu/staging_ring.h"

namespace twinbit::detail {

class CudaStaging final : public StagingRing {
 public:
  explicit CudaStaging(cudaStream_t stream);

 private:
  static constexpr int kSlots = 8;
  static constexpr int64_t kSlotBytes = 1 << 19;

  std::byte* idle_slot(int slot) override;
  void send(int slot, int64_t offset, std::byte* device, int64_t bytes) override;
  void fetch(const std::byte* device, int slot, int64_t bytes) override;
  void transfer(int slot, const std::byte* from, std::byte* to, int64_t bytes);
  std::byte* memory_of(int slot) const { return memory_.get() + slot * kSlotBytes; }

  cudaStream_t stream_;
  PinnedBytes memory_;
  std::array<CudaEvent, kSlots> transferred_;
};

}  // namespace twinbit::detail
