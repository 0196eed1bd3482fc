// CUDA writes the drawing device's memory. In a frame, the arrays go there and back:
//
//     Vulkan   waits for the caller's reads, releases the arrays, and signals its stream's timeline
//     CUDA     waits for that, computes, and signals `computed`
//     Vulkan   waits for that, acquires the arrays, and signals the point that the caller gets
//
// All arrays go, not only those that change, as the caller may draw any of them.
#include <bit>

#include "backends/cuda/cuda_queue.h"
#include "backends/handover/cards.h"
#include "backends/handover/imports.h"
#include "backends/handover/passage.h"

namespace twinbit::detail::handover {
namespace {

class SharedMemory final : public Passage {
 public:
  SharedMemory(const Stream& drawing, const Stream& computing)
      : Passage(drawing, computing),
        cuda_(as_cuda(computing.queue())),
        gpu_(queue().resources()->gpu),
        computed_(std::make_shared<Timeline>(gpu_, kSemaphoreHandle)) {
    const CurrentCard current(cuda_.card().index);
    released_in_cuda_ = import_semaphore(gpu_, *queue().timeline());
    computed_in_cuda_ = import_semaphore(gpu_, *computed_);
    for (Events& events : events_)
      events = {make_event(cudaEventDefault), make_event(cudaEventDefault)};
  }

  ~SharedMemory() override {
    try {
      cuda_.wait();
    } catch (const Error&) {
      let_drawing_go_on();
    }
  }

  vulkan::Route route() const override { return vulkan::Route::shared_memory; }

  HandedArray make(Type type, const Shape& shape) override {
    const auto array = std::make_shared<SharedArray>(queue().resources(), cuda_.card().index,
                                                     shape.count() * size_of(type));
    return {add(cuda_.device(), array->mapping.get(), type, shape, array),
            {array->block.buffer(), 0, array->block.address()}};
  }

 private:
  struct SharedArray : Backing {
    SharedArray(std::shared_ptr<VulkanResources> owner, int card_index, int64_t bytes)
        : resources(std::move(owner)),
          block(resources->gpu, bytes, MemoryUse::arrays, kMemoryHandle),
          card(card_index) {
      const CurrentCard current(card);
      imported = import_memory(resources->gpu, block);
      const cudaExternalMemoryBufferDesc whole{.size =
                                                   static_cast<uint64_t>(block.allocation_bytes())};
      void* data = nullptr;
      check_cuda(cudaExternalMemoryGetMappedBuffer(&data, imported.get(), &whole),
                 "sharing memory");
      mapping.reset(data);
    }

    ~SharedArray() override {
      const CurrentCard current(card);
      mapping.reset();
      imported.reset();
    }

    std::shared_ptr<VulkanResources> resources;
    MemoryBlock block;
    int card;
    ImportedMemory imported;
    std::unique_ptr<void, CudaDeleter<cudaFree>> mapping;
    bool is_vulkans = false;
  };

  struct Events {
    CudaEvent start;
    CudaEvent end;
  };

  void begin_frame(int slot, const std::optional<TimelinePoint>& read) override {
    cudaExternalSemaphoreWaitParams released{};
    Commands& commands = queue().commands();
    queue().submit([&] {
      if (read) commands.wait_for(*read);
      pass_ownership(false);
      released.params.fence.value = commands.flush();
    });
    queue_on_cuda([&] {
      cudaExternalSemaphore_t semaphore = released_in_cuda_.get();
      check_cuda(cudaWaitExternalSemaphoresAsync(&semaphore, &released, 1, cuda_.stream()),
                 "waiting for Vulkan");
      check_cuda(cudaEventRecord(events_[slot].start.get(), cuda_.stream()), "recording an event");
    });
  }

  void finish_frame(int slot, ViewList /*views*/) override {
    queue_on_cuda([&] {
      cuda_.record_into(events_[slot].end.get());
      cudaExternalSemaphoreSignalParams computed{};
      computed.params.fence.value = frames_computed_ + 1;
      cudaExternalSemaphore_t semaphore = computed_in_cuda_.get();
      check_cuda(cudaSignalExternalSemaphoresAsync(&semaphore, &computed, 1, cuda_.stream()),
                 "signalling Vulkan");
    });
    start_commands(TimelinePoint{computed_->semaphore(), ++frames_computed_});
    queue().submit([&] {
      queue().commands().hold(computed_);
      pass_ownership(true);
    });
  }

  HandoverTimes times_of(int slot) const override {
    const auto& [start, end] = events_[slot];
    check_cuda(cudaEventSynchronize(end.get()), "queued work");  // It came before the signal.
    float milliseconds = 0;
    check_cuda(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "timing events");
    return {milliseconds / 1000.0, 0};
  }

  /// Vulkan's half of a transfer to or from the external queue family. CUDA has none to record.
  void pass_ownership(bool to_vulkan) {
    constexpr VkAccessFlags kAny = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const uint32_t own = gpu_.queue_families().front();
    Commands& commands = queue().commands();
    VkCommandBuffer recorded = commands.next();
    barriers_.clear();
    for (const Made& each : made()) {
      std::shared_ptr<Buffer> written = each.written.lock();
      if (!written) continue;
      auto& array = static_cast<SharedArray&>(*each.backing);
      if (std::exchange(array.is_vulkans, to_vulkan) == to_vulkan) continue;
      commands.hold(std::move(written));
      barriers_.push_back({.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                           .srcAccessMask = to_vulkan ? 0 : kAny,
                           .dstAccessMask = to_vulkan ? kAny : 0,
                           .srcQueueFamilyIndex = to_vulkan ? VK_QUEUE_FAMILY_EXTERNAL : own,
                           .dstQueueFamilyIndex = to_vulkan ? own : VK_QUEUE_FAMILY_EXTERNAL,
                           .buffer = array.block.buffer(),
                           .size = VK_WHOLE_SIZE});
    }
    gpu_.vk.CmdPipelineBarrier(
        recorded, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
        nullptr, static_cast<uint32_t>(barriers_.size()), barriers_.data(), 0, nullptr);
  }

  void queue_on_cuda(FunctionRef<void()> work) {
    const CurrentCard current(cuda_.card().index);
    try {
      work();
    } catch (const Error&) {
      let_drawing_go_on();
      throw;
    }
  }

  /// After a fault CUDA signals nothing more, and the drawing queue would wait for ever.
  void let_drawing_go_on() const noexcept {
    if (cudaStreamSynchronize(cuda_.stream()) == cudaSuccess) return;
    uint64_t reached = 0;
    const VkSemaphoreSignalInfo signal{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr,
                                       computed_->semaphore(), frames_computed_};
    gpu_.vk.GetSemaphoreCounterValue(gpu_.device(), signal.semaphore, &reached);
    if (reached < signal.value) gpu_.vk.SignalSemaphore(gpu_.device(), &signal);
  }

  CudaQueue& cuda_;
  const Gpu& gpu_;
  std::shared_ptr<Timeline> computed_;
  uint64_t frames_computed_ = 0;
  ImportedSemaphore released_in_cuda_;
  ImportedSemaphore computed_in_cuda_;
  std::array<Events, kTimedFrames> events_;
  std::vector<VkBufferMemoryBarrier> barriers_;
};

}  // namespace

CardId cuda_card_id(Device device) {
  const int index = as_cuda(device.processor().own_stream().queue()).card().index;
  cudaDeviceProp properties{};
  check_cuda(cudaGetDeviceProperties(&properties, index), "reading the card's properties");
  return std::bit_cast<CardId>(properties.uuid);
}

std::unique_ptr<Passage> shared_route(Device drawing, const Stream& computing) {
  const std::shared_ptr<VulkanResources>& resources = resources_of("Handover", drawing);
  if (!can_export(resources->gpu)) return nullptr;
  const Stream stream(std::make_shared<VulkanQueue>(drawing, resources, kSemaphoreHandle));
  try {
    auto route = std::make_unique<SharedMemory>(stream, computing);
    route->make(Type::uint8, {1});  // Only an import shows that CUDA takes this driver's memory.
    return route;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory) throw;
    return nullptr;
  }
}

}  // namespace twinbit::detail::handover
