#pragma once

#include <cstddef>
#include <cstdint>

namespace twinbit::detail {

/// Moves ordinary host memory through a ring of slots that both sides see, so that the host fills
/// or empties one slot while others are in transit. Small uploads share a slot, so the host waits
/// only when nearly the whole ring is in transit. A back end supplies the slots and the copies.
class StagingRing {
 public:
  virtual ~StagingRing() = default;

  void upload(const void* host, void* device, int64_t bytes);
  void download(const void* device, void* host, int64_t bytes);

 protected:
  StagingRing(int slots, int64_t slot_bytes) : slots_(slots), slot_bytes_(slot_bytes) {}

 private:
  /// Waits until the slot's last copy has ended, and gives its memory.
  virtual std::byte* idle_slot(int slot) = 0;
  /// These start a copy.
  virtual void send(int slot, int64_t offset, std::byte* device, int64_t bytes) = 0;
  virtual void fetch(const std::byte* device, int slot, int64_t bytes) = 0;

  int slots_;
  int64_t slot_bytes_;
  int slot_ = 0;  // The one that is being filled.
  std::byte* slot_memory_ = nullptr;
  int64_t free_bytes_ = 0;  // At its end.
};

}  // namespace twinbit::detail
