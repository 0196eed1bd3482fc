#include "backends/cuda/staging.h"

#include <algorithm>
#include <cstring>

#include "core/portable.h"

namespace twinbit::detail {

Staging::Staging(cudaStream_t stream) : stream_(stream) {
  void* memory = nullptr;
  check_cuda(cudaMallocHost(&memory, kSlots * kSlotBytes), "allocating pinned memory");
  memory_.reset(static_cast<std::byte*>(memory));
  for (CudaEvent& event : transferred_) event = make_event();
}

void Staging::upload(const std::byte* host, std::byte* device, int64_t bytes) {
  for (int64_t at = 0; at < bytes; at += kSlotBytes) {
    const int64_t size = std::min(kSlotBytes, bytes - at);
    std::byte* slot = idle_slot(turn_);
    std::memcpy(slot, host + at, size);
    check_cuda(cudaMemcpyAsync(device + at, slot, size, cudaMemcpyHostToDevice, stream_),
               "an upload");
    mark_busy(turn_++);
  }
}

void Staging::download(const std::byte* device, std::byte* host, int64_t bytes) {
  const int64_t pieces = divide_up(bytes, kSlotBytes);
  const auto size_of_piece = [&](int64_t piece) {
    return std::min(kSlotBytes, bytes - piece * kSlotBytes);
  };
  int64_t asked = 0;
  for (int64_t piece = 0; piece < pieces; ++piece) {
    for (; asked < std::min(pieces, piece + kSlots); ++asked) {
      check_cuda(cudaMemcpyAsync(idle_slot(turn_ + asked), device + asked * kSlotBytes,
                                 size_of_piece(asked), cudaMemcpyDeviceToHost, stream_),
                 "a download");
      mark_busy(turn_ + asked);
    }
    std::memcpy(host + piece * kSlotBytes, idle_slot(turn_ + piece), size_of_piece(piece));
  }
  turn_ += pieces;
}

std::byte* Staging::idle_slot(int64_t turn) const {
  check_cuda(cudaEventSynchronize(transferred_[turn % kSlots].get()), "queued work");
  return memory_.get() + turn % kSlots * kSlotBytes;
}

void Staging::mark_busy(int64_t turn) const {
  check_cuda(cudaEventRecord(transferred_[turn % kSlots].get(), stream_), "recording an event");
}

}  // namespace twinbit::detail
