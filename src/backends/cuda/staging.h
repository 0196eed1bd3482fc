#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backends/cuda/runtime.h"

namespace twinbit::detail {

/// Moves ordinary host memory over the bus through a ring of pinned slots, so that the host fills
/// or empties one slot while others are in transit.
class Staging {
 public:
  explicit Staging(cudaStream_t stream);

  void upload(const std::byte* host, std::byte* device, int64_t bytes);
  void download(const std::byte* device, std::byte* host, int64_t bytes);

 private:
  static constexpr int kSlots = 8;
  static constexpr int64_t kSlotBytes = 1 << 20;

  /// Waits until the slot's last transfer has ended.
  std::byte* idle_slot(int64_t turn) const;
  void mark_busy(int64_t turn) const;

  cudaStream_t stream_;
  std::unique_ptr<std::byte, CudaDeleter<cudaFreeHost>> memory_;
  std::array<CudaEvent, kSlots> transferred_;
  int64_t turn_ = 0;
};

}  // namespace twinbit::detail
