#include "backends/vulkan/vulkan_processor.h"

#include "backends/vulkan/dispatches.h"
#include "backends/vulkan/instance.h"
#include "core/known_answers.h"

namespace twinbit::detail {

extern const Shader kKnownAnswersShader;

namespace {

class VulkanProcessor final : public Processor {
 public:
  VulkanProcessor(int index, std::unique_ptr<Gpu> gpu)
      : Processor({fmt::format("vulkan:{}", index), gpu->traits().description, Backend::vulkan,
                   gpu->traits().shares_memory ? Memory::shared : Memory::separate,
                   gpu->traits().is_software}),
        gpu_(std::move(gpu)),
        heap_(*gpu_),
        pipelines_(*gpu_) {}

  std::shared_ptr<Buffer> allocate(int64_t bytes) override {
    void* data = heap_.allocate(bytes);
    return std::make_shared<Buffer>(Device(*this), data, bytes,
                                    [this, data, bytes] { heap_.release(data, bytes); });
  }

  std::shared_ptr<Queue> new_queue() override {
    return std::make_shared<VulkanQueue>(Device(*this), *gpu_, heap_, pipelines_);
  }

  void check_known_answers() {
    KnownAnswers answers;
    const std::shared_ptr<Buffer> buffer = allocate(sizeof answers);
    const std::shared_ptr<Queue> queue = new_queue();
    queue->submit([&] {
      queue->upload(&answers, buffer->data(), sizeof answers);
      Dispatches<uint64_t> dispatches(*queue);
      dispatches.add({&kKnownAnswersShader, {1}, true}, heap_.place_of(buffer->data()).address, 1);
      dispatches.run();
      queue->download(buffer->data(), &answers, sizeof answers);
    });
    answers.check_multiply_and_add(info().name);
  }

 private:
  std::unique_ptr<Gpu> gpu_;
  Heap heap_;
  Pipelines pipelines_;
};

}  // namespace

int vulkan_device_count() {
  try {
    return static_cast<int>(VulkanInstance::get().devices().size());
  } catch (const Error&) {
    return 0;
  }
}

std::unique_ptr<Processor> open_vulkan(int index) {
  try {
    const VulkanInstance& instance = VulkanInstance::get();
    const auto count = static_cast<int>(instance.devices().size());
    if (count == 0) fail(ErrorKind::device_unavailable, "the Vulkan drivers found no device");
    if (index >= count)
      fail(ErrorKind::device_unavailable, "the last device is vulkan:{}", count - 1);
    auto processor = std::make_unique<VulkanProcessor>(
        index, std::make_unique<Gpu>(instance.functions(), instance.devices()[index]));
    processor->check_known_answers();
    return processor;
  } catch (const Error& error) {
    fail(ErrorKind::device_unavailable, "vulkan:{} is not available: {}", index, error.what());
  }
}

}  // namespace twinbit::detail
