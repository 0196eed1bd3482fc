#include "backends/cuda/staging.h"

namespace twinbit::detail {

CudaStaging::CudaStaging(cudaStream_t stream)
    : StagingRing(kSlots, kSlotBytes), stream_(stream), memory_(make_pinned(kSlots * kSlotBytes)) {
  for (CudaEvent& event : transferred_) event = make_event();
}

std::byte* CudaStaging::idle_slot(int slot) {
  check_cuda(cudaEventSynchronize(transferred_[slot].get()), "queued work");
  return memory_of(slot);
}

void CudaStaging::send(int slot, int64_t offset, std::byte* device, int64_t bytes) {
  transfer(slot, memory_of(slot) + offset, device, bytes);
}

void CudaStaging::fetch(const std::byte* device, int slot, int64_t bytes) {
  transfer(slot, device, memory_of(slot), bytes);
}

void CudaStaging::transfer(int slot, const std::byte* from, std::byte* to, int64_t bytes) {
  check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "a transfer");
  check_cuda(cudaEventRecord(transferred_[slot].get(), stream_), "recording an event");
}

}  // namespace twinbit::detail
