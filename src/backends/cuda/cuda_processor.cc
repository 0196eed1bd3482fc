#include "backends/cuda/cuda_processor.h"

#include "backends/cuda/cuda_queue.h"
#include "backends/cuda/kernels.h"
#include "backends/gpu/heap.h"
#include "backends/gpu/traffic.h"
#include "core/fail.h"
#include "twinbit/cuda.h"

namespace twinbit {
namespace detail {
namespace {

// Freed memory up to this much is kept for the next array, and the rest goes back to the driver.
constexpr uint64_t kPoolKeepsBytes = uint64_t{1} << 30;

using MemoryPool = std::unique_ptr<CUmemPoolHandle_st, CudaDeleter<cudaMemPoolDestroy>>;

// A pool of our own, so that the program's default pool keeps its settings.
MemoryPool make_pool(int index) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = index;
  cudaMemPool_t created = nullptr;
  check_cuda(cudaMemPoolCreate(&created, &properties), "creating a memory pool");
  MemoryPool pool(created);
  uint64_t kept = kPoolKeepsBytes;
  check_cuda(cudaMemPoolSetAttribute(created, cudaMemPoolAttrReleaseThreshold, &kept),
             "setting up a memory pool");
  return pool;
}

class PinnedBlock final : public Heap::Memory {
 public:
  PinnedBlock(int card_index, int64_t bytes) {
    const CurrentCard current(card_index);
    bytes_ = make_pinned(bytes);
  }

  uintptr_t base() const override { return reinterpret_cast<uintptr_t>(bytes_.get()); }

 private:
  PinnedBytes bytes_;
};

class CudaProcessor final : public Processor {
 public:
  CudaProcessor(Info info, const Card& card)
      : Processor(std::move(info)),
        card_(card),
        pool_(make_pool(card.index)),
        pool_stream_(make_stream()),
        pinned_(
            [card](int64_t bytes) { return std::make_unique<PinnedBlock>(card.index, bytes); }) {}

  // The pool's stream carries no other work, so waiting for it is brief. A buffer is freed only
  // when no queue holds it, so the free needs no order against them.
  std::shared_ptr<Buffer> allocate(int64_t bytes) override {
    const CurrentCard current(card_.index);
    void* data = nullptr;
    check_cuda(cudaMallocFromPoolAsync(&data, bytes, pool_.get(), pool_stream_.get()),
               fmt::format("allocating {} bytes on {}", bytes, info().name).c_str());
    auto buffer = std::make_shared<Buffer>(Device(*this), data, bytes, [this, data] {
      const CurrentCard owner(card_.index);
      cudaFreeAsync(data, pool_stream_.get());
    });
    check_cuda(cudaStreamSynchronize(pool_stream_.get()), "an allocation");
    return buffer;
  }

  // From a heap, as pinning is slow, and unpinning waits for all of the card's work.
  std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) override {
    void* data = pinned_.allocate(bytes);
    return std::make_shared<Buffer>(Device::cpu(), data, bytes,
                                    [this, data, bytes] { pinned_.release(data, bytes); });
  }

  std::shared_ptr<Queue> new_queue() override { return queue_on(std::nullopt); }

  std::shared_ptr<Queue> queue_on(std::optional<cudaStream_t> stream) {
    return std::make_shared<CudaQueue>(Device(*this), card_, stream);
  }

  void check_known_answers() {
    KnownAnswers answers;
    const std::shared_ptr<Buffer> buffer = allocate(sizeof answers);
    cudaStream_t stream = pool_stream_.get();
    const char* action = "the known-answer check";
    check_cuda(cudaMemcpyAsync(buffer->data(), &answers, sizeof answers, cudaMemcpyDefault, stream),
               action);
    launch_known_answers(stream, reinterpret_cast<KnownAnswers*>(buffer->data()));
    check_cuda(cudaMemcpyAsync(&answers, buffer->data(), sizeof answers, cudaMemcpyDefault, stream),
               action);
    check_cuda(cudaStreamSynchronize(stream), action);
    count_upload(sizeof answers);
    count_download(sizeof answers);
    answers.check(info().name);
  }

 private:
  Card card_;
  MemoryPool pool_;
  CudaStream pool_stream_;
  Heap pinned_;
};

void require_card(int index) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  cudaGetLastError();
  if (status == cudaErrorInsufficientDriver) {
    fail(ErrorKind::device_unavailable,
         "cuda is not available: there is no NVIDIA driver for CUDA {}", CUDART_VERSION / 1000);
  }
  if (status != cudaSuccess) {
    fail(ErrorKind::device_unavailable, "cuda is not available: {}", cudaGetErrorString(status));
  }
  if (index >= count) {
    fail(ErrorKind::device_unavailable, "cuda:{} is not available: the last card is cuda:{}", index,
         count - 1);
  }
}

std::unique_ptr<Processor> open_card(int index) {
  const CurrentCard current(index);
  cudaDeviceProp properties{};
  check_cuda(cudaGetDeviceProperties(&properties, index), "reading the card's properties");
  if (properties.major * 10 + properties.minor < 75) {
    fail(ErrorKind::device_unavailable, "{} is sm_{}{}, and sm_75 is the oldest that works",
         properties.name, properties.major, properties.minor);
  }
  int driver = 0;
  check_cuda(cudaDriverGetVersion(&driver), "reading the driver's version");
  auto processor = std::make_unique<CudaProcessor>(
      Processor::Info{fmt::format("cuda:{}", index),
                      fmt::format("{}, sm_{}{}, {} MiB", properties.name, properties.major,
                                  properties.minor, properties.totalGlobalMem >> 20),
                      Backend::cuda, Processor::Memory::separate, false, std::to_string(driver)},
      Card{index, properties.multiProcessorCount,
           static_cast<int>(properties.sharedMemPerBlockOptin)});
  processor->check_known_answers();
  return processor;
}

void require_cuda(const char* operation, Device device) {
  if (device.backend() != Backend::cuda)
    refuse("{}: {} is not a CUDA device", operation, device.name());
}

}  // namespace

int cuda_device_count() {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
  return 0;
}

std::unique_ptr<Processor> open_cuda(int index) {
  require_card(index);
  try {
    return open_card(index);
  } catch (const Error& error) {
    fail(ErrorKind::device_unavailable, "cuda:{} is not available: {}", index, error.what());
  }
}

}  // namespace detail

Stream cuda::adopt_stream(Device device, CUstream_st* stream) {
  detail::require_cuda("adopt_stream", device);
  return Stream(static_cast<detail::CudaProcessor&>(device.processor()).queue_on(stream));
}

CUstream_st* cuda::native_stream(const Stream& stream) {
  detail::require_cuda("native_stream", stream.device());
  return detail::as_cuda(stream.queue()).stream();
}

}  // namespace twinbit
