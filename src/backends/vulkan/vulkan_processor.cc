#include "backends/vulkan/vulkan_processor.h"

#include "backends/vulkan/dispatches.h"
#include "backends/vulkan/instance.h"
#include "backends/vulkan/marker.h"
#include "core/known_answers.h"

namespace twinbit {
namespace detail {

extern const Shader kKnownAnswersShader;

namespace {

Processor::Info info_of(const std::string& name, const GpuTraits& traits) {
  return {name, traits.description, Backend::vulkan,
          traits.shares_memory ? Processor::Memory::shared : Processor::Memory::separate,
          traits.is_software};
}

class VulkanProcessor final : public Processor {
 public:
  VulkanProcessor(const std::string& name, std::shared_ptr<VulkanResources> resources)
      : Processor(info_of(name, resources->gpu.traits())), resources_(std::move(resources)) {
    check_known_answers();
  }

  std::shared_ptr<Buffer> allocate(int64_t bytes) override {
    return buffer_from(resources()->memory.on_device, Device(*this), bytes);
  }

  std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) override {
    return buffer_from(resources()->memory.pinned, Device::cpu(), bytes);
  }

  std::shared_ptr<Queue> new_queue() override {
    return std::make_shared<VulkanQueue>(Device(*this), resources());
  }

  const std::shared_ptr<VulkanResources>& resources() const {
    if (!resources_) {
      fail(ErrorKind::device_unavailable, "{} is not available: its AdoptedDevice was destroyed",
           info().name);
    }
    return resources_;
  }

  void close() {
    drop_own_stream();
    resources_.reset();
  }

 private:
  std::shared_ptr<Buffer> buffer_from(Heap& heap, Device holder, int64_t bytes) const {
    void* data = heap.allocate(bytes);
    return std::make_shared<Buffer>(holder, data, bytes, [kept = resources_, &heap, data, bytes] {
      heap.release(data, bytes);
    });
  }

  void check_known_answers() {
    KnownAnswers answers;
    const std::shared_ptr<Buffer> buffer = allocate(sizeof answers);
    const std::shared_ptr<Queue> queue = new_queue();
    queue->submit([&] {
      queue->upload(&answers, buffer->data(), sizeof answers);
      Dispatches<uint64_t> dispatches(*queue);
      dispatches.add({&kKnownAnswersShader, {1}, true},
                     as_vulkan(*queue).address_of(buffer->data()), 1);
      dispatches.run();
      queue->download(buffer->data(), &answers, sizeof answers);
    });
    answers.check_multiply_and_add(info().name);
  }

  std::shared_ptr<VulkanResources> resources_;
};

VulkanProcessor& processor_of(const char* operation, Device device) {
  if (device.backend() != Backend::vulkan)
    refuse("{}: {} is not a Vulkan device", operation, device.name());
  return static_cast<VulkanProcessor&>(device.processor());
}

// The processor itself is never destroyed, so that a `Device` which outlives it can be refused.
Device adopt(const vulkan::Handles& handles) {
  if (handles.instance == nullptr || handles.physical_device == nullptr ||
      handles.device == nullptr || handles.create_info == nullptr) {
    refuse("AdoptedDevice: instance, physical_device, device and create_info must all be given");
  }
  const VulkanFunctions functions = find_vulkan_functions(handles.get_instance_proc_addr != nullptr
                                                              ? handles.get_instance_proc_addr
                                                              : open_vulkan_loader(),
                                                          handles.instance);
  auto processor = std::make_unique<VulkanProcessor>(
      "vulkan:adopted", std::make_shared<VulkanResources>(functions, handles));
  static std::mutex mutex;
  static auto* const adopted = new std::vector<std::unique_ptr<Processor>>;
  const std::lock_guard lock(mutex);
  return Device(*adopted->emplace_back(std::move(processor)));
}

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
    return std::make_unique<VulkanProcessor>(
        fmt::format("vulkan:{}", index),
        std::make_shared<VulkanResources>(instance.functions(), instance.devices()[index]));
  } catch (const Error& error) {
    fail(ErrorKind::device_unavailable, "vulkan:{} is not available: {}", index, error.what());
  }
}

const std::shared_ptr<VulkanResources>& resources_of(const char* operation, Device device) {
  return processor_of(operation, device).resources();
}

}  // namespace detail

namespace vulkan {

using detail::processor_of;

AdoptedDevice::AdoptedDevice(const Handles& handles) : device_(detail::adopt(handles)) {}

AdoptedDevice::~AdoptedDevice() {
  static_cast<detail::VulkanProcessor&>(device_.processor()).close();
}

std::unique_lock<std::mutex> AdoptedDevice::lock_queue() const {
  return std::unique_lock(processor_of("lock_queue", device_).resources()->gpu.next_lane().mutex);
}

Place place_of(const AnyView& view) {
  const detail::VulkanProcessor& processor = processor_of("place_of", view.device());
  if (view.empty()) detail::refuse("place_of: the view {} is empty", to_string(view.shape()));
  return processor.resources()->memory.place_of(view);
}

TimelinePoint point_of(const Event& event) {
  processor_of("point_of", event.device());
  return static_cast<const detail::VulkanMarker&>(event.marker()).point();
}

void wait_for(const Stream& stream, const TimelinePoint& point) {
  processor_of("wait_for", stream.device());
  if (point.semaphore == nullptr) detail::refuse("wait_for: the semaphore is null");
  detail::as_vulkan(stream.queue()).wait_for_point(point, nullptr);
}

}  // namespace vulkan
}  // namespace twinbit
