#include "backends/vulkan/vulkan_queue.h"

#include "backends/vulkan/dispatches.h"
#include "backends/vulkan/instance.h"
#include "core/strided.h"

namespace twinbit::detail {

extern const Shader kCopyShader;

namespace {

class VulkanMarker final : public Marker {
 public:
  VulkanMarker(const Gpu& gpu, std::shared_ptr<Timeline> of)
      : timeline(std::move(of)),
        timestamp(
            gpu.create(gpu.vk.CreateQueryPool, gpu.vk.DestroyQueryPool,
                       VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                             .queryCount = 1},
                       "creating an event")),
        gpu_(gpu) {}

  bool done() override { return timeline->reached() >= value; }
  void wait() override { timeline->wait(value); }
  double seconds_since(const Marker& start) override {
    const int unused_bits = 64 - gpu_.traits().timestamp_bits;
    const auto ticks_between =
        static_cast<int64_t>((ticks() - static_cast<const VulkanMarker&>(start).ticks())
                             << unused_bits) >>
        unused_bits;
    return static_cast<double>(ticks_between) * gpu_.traits().timestamp_seconds;
  }
  bool is_of(const Gpu& gpu) const { return &gpu == &gpu_; }

  std::shared_ptr<Timeline> timeline;
  uint64_t value = 0;
  Owned<VkQueryPool> timestamp;

 private:
  uint64_t ticks() const {
    uint64_t count = 0;
    check_vulkan(gpu_.vk.GetQueryPoolResults(gpu_.device(), timestamp, 0, 1, sizeof count, &count,
                                             sizeof count,
                                             VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                 "timing events");
    return count;
  }

  const Gpu& gpu_;
};

// As in copy.comp.
struct CopyWork {
  uint64_t from;
  uint64_t to;
  int64_t count;
  int64_t rank;
  int64_t sizes[Shape::kMaxRank];
  int64_t from_strides[Shape::kMaxRank];
  int64_t to_strides[Shape::kMaxRank];
};

}  // namespace

VulkanQueue::VulkanQueue(Device device, Gpu& gpu, Heap& heap, Pipelines& pipelines)
    : Queue(device), gpu_(gpu), heap_(heap), pipelines_(pipelines), commands_(gpu) {}

void VulkanQueue::dispatch(const Program& program, uint64_t works, uint32_t work_count,
                           int64_t groups) {
  const VulkanFunctions& vk = gpu_.vk;
  VkPipeline pipeline = pipelines_.get(program);
  VkCommandBuffer commands = commands_.next();
  vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  for (int64_t first = 0; first < groups; first += traits().most_groups) {
    const DispatchArguments arguments{works, work_count, static_cast<uint32_t>(first)};
    vk.CmdPushConstants(commands, pipelines_.layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                        sizeof arguments, &arguments);
    vk.CmdDispatch(commands,
                   static_cast<uint32_t>(std::min<int64_t>(groups - first, traits().most_groups)),
                   1, 1);
  }
}

VulkanQueue::~VulkanQueue() {
  if (!sender_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  has_gathered_.notify_one();
  sender_.join();
}

void VulkanQueue::submit(FunctionRef<void()> work) {
  const std::lock_guard lock(mutex_);
  if (sender_error_) std::rethrow_exception(sender_error_);
  try {
    work();
  } catch (...) {
    commands_.end_call();  // What was recorded still runs, and needs its buffers.
    commands_.flush();
    throw;
  }
  commands_.end_call();
  send_soon();
  VulkanInstance::get().check_validation();
}

void VulkanQueue::send_soon() {
  if (!commands_.has_unsent()) return;
  if (commands_.timeline()->reached() + 1 >= commands_.sent_value()) {
    commands_.flush();
    return;
  }
  if (!sender_.joinable()) sender_ = std::thread([this] { send_when_due(); });
  has_gathered_.notify_one();
}

void VulkanQueue::send_when_due() {
  std::unique_lock lock(mutex_);
  try {
    while (commands_.has_unsent() || !is_closing_) {
      has_gathered_.wait(lock, [&] { return commands_.has_unsent() || is_closing_; });
      const uint64_t older = commands_.sent_value() - 1;
      lock.unlock();
      commands_.timeline()->wait(older);
      lock.lock();
      if (commands_.sent_value() == older + 1) commands_.flush();
    }
  } catch (const Error&) {
    if (!lock.owns_lock()) lock.lock();
    sender_error_ = std::current_exception();
  }
}

std::shared_ptr<Marker> VulkanQueue::record() {
  auto marker = std::make_shared<VulkanMarker>(gpu_, commands_.timeline());
  submit([&] {
    VkCommandBuffer commands = commands_.next();
    gpu_.vk.CmdResetQueryPool(commands, marker->timestamp, 0, 1);
    gpu_.vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, marker->timestamp, 0);
    commands_.hold(marker);
    marker->value = commands_.flush();
  });
  return marker;
}

void VulkanQueue::wait_for(Marker& marker) {
  auto& awaited = static_cast<VulkanMarker&>(marker);
  if (!awaited.is_of(gpu_)) return awaited.wait();
  submit([&] {
    commands_.flush();  // Work from before must not wait too.
    commands_.hold(awaited.timeline);
    commands_.flush(awaited.timeline.get(), awaited.value);
  });
}

void VulkanQueue::wait() {
  std::unique_lock lock(mutex_);
  if (sender_error_) std::rethrow_exception(sender_error_);
  const uint64_t last = commands_.flush();
  lock.unlock();
  commands_.timeline()->wait(last);
  release_finished();
}

void VulkanQueue::release_finished() {
  const std::lock_guard lock(mutex_);
  commands_.release_finished();
}

void VulkanQueue::copy_within(const AnyView& from, const AnyView& to) {
  const CopyWalk walk(from, to);
  const Heap::Place source = heap_.place_of(from.address());
  const Heap::Place destination = heap_.place_of(to.address());
  if (walk.is_one_run()) {
    const VkBufferCopy region{static_cast<VkDeviceSize>(source.offset),
                              static_cast<VkDeviceSize>(destination.offset),
                              static_cast<VkDeviceSize>(from.bytes())};
    gpu_.vk.CmdCopyBuffer(commands_.next(), source.buffer, destination.buffer, 1, &region);
    return;
  }
  constexpr int kThreads = 128;
  CopyWork work{source.address, destination.address, from.count(), walk.shape.rank()};
  std::ranges::copy(walk.shape, work.sizes);
  std::ranges::copy(walk.from_strides, work.from_strides);
  std::ranges::copy(walk.to_strides, work.to_strides);
  Dispatches<CopyWork> dispatches(*this);
  dispatches.add({&kCopyShader, {kThreads, static_cast<int32_t>(size_of(from.type()))}}, work,
                 divide_up(work.count, kThreads));
  dispatches.run();
}

void VulkanQueue::upload(const void* host, void* device, int64_t bytes) {
  staging().upload(static_cast<const std::byte*>(host), heap_.place_of(device), bytes);
}

void VulkanQueue::download(const void* device, void* host, int64_t bytes) {
  staging().download(heap_.place_of(device), static_cast<std::byte*>(host), bytes);
}

VulkanStaging& VulkanQueue::staging() {
  if (!staging_) staging_ = std::make_unique<VulkanStaging>(gpu_, commands_);
  return *staging_;
}

}  // namespace twinbit::detail
