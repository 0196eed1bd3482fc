#pragma once

#include <mutex>
#include <optional>

#include "backends/cuda/held_buffers.h"
#include "backends/cuda/staging.h"
#include "core/backend.h"

namespace twinbit::detail {

/// What paths need to know of a card.
struct Card {
  int index;
  int multiprocessors;
  int shared_bytes_per_block;  ///< The most that a kernel may ask for.
};

class CudaQueue final : public Queue {
 public:
  /// Makes a stream of its own, unless it is given one.
  CudaQueue(Device device, const Card& card, std::optional<cudaStream_t> adopted);
  ~CudaQueue() override;

  cudaStream_t stream() const { return stream_; }
  const Card& card() const { return card_; }
  /// As `record`, with the card current.
  void record_into(cudaEvent_t event);

  void submit(FunctionRef<void()> work) override;
  std::shared_ptr<Marker> record() override;
  void wait_for(Marker& marker) override;
  void wait() override;
  void release_finished() override;

  void hold(const std::shared_ptr<Buffer>& buffer) override { held_.add(buffer); }
  ScratchStack& scratch_stack() override { return scratch_; }
  void copy_within(const AnyView& from, const AnyView& to) override;
  void upload(const void* host, void* device, int64_t bytes) override;
  void download(const void* device, void* host, int64_t bytes) override;

 private:
  CudaStaging& staging();

  Card card_;
  CudaStream owned_;
  cudaStream_t stream_;
  std::mutex mutex_;
  int64_t submissions_ = 0;
  HeldBuffers held_;
  ScratchStack scratch_;
  std::unique_ptr<CudaStaging> staging_;
};

/// For a queue of the CUDA back end.
inline CudaQueue& as_cuda(Queue& queue) {
  return static_cast<CudaQueue&>(queue);
}

}  // namespace twinbit::detail
