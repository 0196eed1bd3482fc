#include "backends/gpu/staging_ring.h"

#include <algorithm>
#include <cstring>

#include "backends/gpu/bulk_copy.h"
#include "backends/gpu/traffic.h"
#include "core/portable.h"

namespace twinbit::detail {
namespace {

// Less than this is likely to be in a cache, and to be wanted there.
constexpr int64_t kLeastBulkBytes = 1 << 20;
constexpr int64_t kUploadAlignment = 256;

void copy_part(std::byte* to, const std::byte* from, int64_t size, int64_t whole_bytes) {
  if (whole_bytes >= kLeastBulkBytes) return bulk_copy(to, from, size);
  std::memcpy(to, from, size);
}

}  // namespace

void StagingRing::upload(const void* host, void* device, int64_t bytes) {
  for (int64_t at = 0; at < bytes; at += slot_bytes_) {
    const int64_t size = std::min(slot_bytes_, bytes - at);
    if (size > free_bytes_) {
      const int next = (slot_ + 1) % slots_;
      slot_memory_ = idle_slot(next);
      slot_ = next;
      free_bytes_ = slot_bytes_;
    }
    const int64_t offset = slot_bytes_ - free_bytes_;
    free_bytes_ -= round_up(size, kUploadAlignment);
    copy_part(slot_memory_ + offset, static_cast<const std::byte*>(host) + at, size, bytes);
    send(slot_, offset, static_cast<std::byte*>(device) + at, size);
  }
  count_upload(bytes);
}

// The queue keeps each fetch behind the slot's earlier copies, so only the host has to wait.
void StagingRing::download(const void* device, void* host, int64_t bytes) {
  free_bytes_ = 0;
  count_download(bytes);
  const int64_t pieces = divide_up(bytes, slot_bytes_);
  const auto slot_of = [&](int64_t piece) { return static_cast<int>(piece % slots_); };
  const auto size_of = [&](int64_t piece) {
    return std::min(slot_bytes_, bytes - piece * slot_bytes_);
  };
  int64_t asked = 0;
  for (int64_t piece = 0; piece < pieces; ++piece) {
    for (; asked < std::min(pieces, piece + slots_); ++asked) {
      fetch(static_cast<const std::byte*>(device) + asked * slot_bytes_, slot_of(asked),
            size_of(asked));
    }
    copy_part(static_cast<std::byte*>(host) + piece * slot_bytes_, idle_slot(slot_of(piece)),
              size_of(piece), bytes);
  }
}

}  // namespace twinbit::detail
