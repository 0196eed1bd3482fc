#include "backends/cuda/cuda_queue.h"

#include "backends/cuda/kernels.h"
#include "backends/gpu/traffic.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

class CudaMarker final : public Marker {
 public:
  cudaEvent_t event() const { return event_.get(); }

  bool done() override { return has_happened(event_); }
  void wait() override { check_cuda(cudaEventSynchronize(event()), "queued work"); }
  double seconds_since(const Marker& start) override {
    float milliseconds = 0;
    check_cuda(
        cudaEventElapsedTime(&milliseconds, static_cast<const CudaMarker&>(start).event(), event()),
        "timing events");
    return milliseconds / 1000.0;
  }

 private:
  CudaEvent event_ = make_event(cudaEventDefault);
};

}  // namespace

CudaQueue::CudaQueue(Device device, const Card& card, std::optional<cudaStream_t> adopted)
    : Queue(device), card_(card), stream_(adopted.value_or(nullptr)) {
  if (adopted) return;
  const CurrentCard current(card_.index);
  owned_ = make_stream();
  stream_ = owned_.get();
}

CudaQueue::~CudaQueue() {
  const CurrentCard current(card_.index);
  cudaStreamSynchronize(stream_);
}

void CudaQueue::submit(FunctionRef<void()> work) {
  const std::lock_guard lock(mutex_);
  const CurrentCard current(card_.index);
  ++submissions_;
  held_.release_finished();
  work();
  held_.close_if_full(stream_);
}

std::shared_ptr<Marker> CudaQueue::record() {
  const CurrentCard current(card_.index);
  auto marker = std::make_shared<CudaMarker>();
  record_into(marker->event());
  return marker;
}

void CudaQueue::record_into(cudaEvent_t event) {
  const std::lock_guard lock(mutex_);
  held_.close(stream_);
  check_cuda(cudaEventRecord(event, stream_), "recording an event");
}

void CudaQueue::wait_for(Marker& marker) {
  const CurrentCard current(card_.index);
  check_cuda(cudaStreamWaitEvent(stream_, static_cast<CudaMarker&>(marker).event()),
             "waiting for an event");
}

void CudaQueue::wait() {
  const CurrentCard current(card_.index);
  std::unique_lock lock(mutex_);
  const int64_t waited_for = submissions_;
  // Other threads may go on queueing meanwhile. Their buffers must then stay.
  lock.unlock();
  check_cuda(cudaStreamSynchronize(stream_), "queued work");
  lock.lock();
  if (submissions_ == waited_for) {
    held_.release_all();
  } else {
    held_.release_finished();
  }
}

void CudaQueue::release_finished() {
  const std::lock_guard lock(mutex_);
  held_.release_finished();
}

void CudaQueue::copy_within(const AnyView& from, const AnyView& to) {
  count_copy(device(), from, to);
  const CopyWalk walk(from, to);
  if (walk.is_one_run()) {
    check_cuda(
        cudaMemcpyAsync(to.address(), from.address(), from.bytes(), cudaMemcpyDefault, stream_),
        "a copy");
  } else {
    launch_strided_copy(stream_, walk, size_of(from.type()), from.address(), to.address());
  }
}

void CudaQueue::upload(const void* host, void* device, int64_t bytes) {
  staging().upload(host, device, bytes);
}

void CudaQueue::download(const void* device, void* host, int64_t bytes) {
  staging().download(device, host, bytes);
}

CudaStaging& CudaQueue::staging() {
  if (!staging_) staging_ = std::make_unique<CudaStaging>(stream_);
  return *staging_;
}

}  // namespace twinbit::detail
