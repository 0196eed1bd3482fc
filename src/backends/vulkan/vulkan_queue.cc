#include "backends/vulkan/vulkan_queue.h"

#include <algorithm>
#include <system_error>

#include "backends/gpu/traffic.h"
#include "backends/vulkan/copies.h"
#include "backends/vulkan/instance.h"
#include "backends/vulkan/marker.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

// A shorter copy ends sooner than a change of queue, or a shader's start, would pay for.
constexpr int64_t kLeastLongCopyBytes = 256 << 10;

}  // namespace

VulkanQueue::VulkanQueue(Device device, std::shared_ptr<VulkanResources> resources,
                         VkExternalSemaphoreHandleTypeFlags exported)
    : Queue(device),
      resources_(std::move(resources)),
      gpu_(resources_->gpu),
      pipelines_(resources_->pipelines),
      commands_(gpu_, exported) {}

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

void VulkanQueue::dispatch(const Program& program, std::span<const std::byte> pushed,
                           const std::array<uint32_t, 3>& groups) {
  const VulkanFunctions& vk = gpu_.vk;
  VkPipeline pipeline = pipelines_.get(program);
  VkCommandBuffer commands = commands_.next();
  vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vk.CmdPushConstants(commands, pipelines_.layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                      static_cast<uint32_t>(pushed.size()), pushed.data());
  vk.CmdDispatch(commands, groups[0], groups[1], groups[2]);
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
  commands_.throw_if_failed();
  try {
    work();
    commands_.end_call();
    send_soon();
  } catch (...) {
    commands_.end_call();  // What was recorded still runs, and needs its buffers.
    commands_.flush();
    throw;
  }
  VulkanInstance::check_validation();
}

void VulkanQueue::send_soon() {
  if (is_gathering_ || !commands_.has_unsent()) return;
  if (commands_.timeline()->reached() + 1 < commands_.sent_value() && has_sender()) {
    has_gathered_.notify_one();
  } else {
    commands_.flush();
  }
}

bool VulkanQueue::has_sender() {
  try {
    if (!sender_.joinable()) sender_ = std::thread([this] { send_when_due(); });
    return true;
  } catch (const std::system_error&) {
    return false;
  }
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
    commands_.give_up(std::current_exception());
  }
}

std::shared_ptr<Marker> VulkanQueue::record() {
  auto marker = std::make_shared<VulkanMarker>(resources_, commands_.timeline());
  submit([&] {
    marker->write_time(commands_.next());
    commands_.hold(marker);
    marker->set_value(commands_.flush());
  });
  return marker;
}

void VulkanQueue::wait_for(Marker& marker) {
  auto& awaited = static_cast<VulkanMarker&>(marker);
  if (!awaited.is_of(*resources_)) return awaited.wait();
  wait_for_point(awaited.point(), awaited.timeline());
}

void VulkanQueue::wait_for_point(const vulkan::TimelinePoint& point,
                                 std::shared_ptr<const void> owner) {
  submit([&] {
    commands_.hold(std::move(owner));
    commands_.wait_for(point);
  });
}

void VulkanQueue::wait() {
  std::unique_lock lock(mutex_);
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
  const vulkan::Place source = resources_->memory.place_of(from);
  const vulkan::Place destination = resources_->memory.place_of(to);
  count_copy(device(), from, to);
  if (!CopyWalk(from, to).is_one_run())
    return dispatch_copy(*this, from, source.address, to, destination.address);
  if (from.bytes() < kLeastLongCopyBytes) return commands_.copy(source, destination, from.bytes());
  if (from.device() == to.device()) return copy_run(source, destination, from.bytes());
  Gpu::Lane* const lane =
      gpu_.bus_lane(to.device() == device() ? Gpu::Direction::upload : Gpu::Direction::download);
  if (lane == nullptr) return commands_.copy(source, destination, from.bytes());
  commands_.send_copy(*lane, source, destination, from.bytes());
}

// Within an H100's memory, a shader is over three times as fast as the driver's copy.
void VulkanQueue::copy_run(const vulkan::Place& from, const vulkan::Place& to, int64_t bytes) {
  const auto copy_part = [&](int64_t begin, int64_t end) {
    if (begin == end) return;
    commands_.copy({from.buffer, from.offset + begin}, {to.buffer, to.offset + begin}, end - begin);
  };
  if ((from.address - to.address) % kWideCopyBytes != 0) return copy_part(0, bytes);
  const auto head = static_cast<int64_t>(-from.address % kWideCopyBytes);
  const int64_t body = (bytes - head) / kWideCopyBytes * kWideCopyBytes;
  copy_part(0, head);
  dispatch_wide_copy(*this, from.address + head, to.address + head, body);
  copy_part(head + body, bytes);
}

void VulkanQueue::upload(const void* host, void* device, int64_t bytes) {
  staging().upload(host, device, bytes);
}

void VulkanQueue::download(const void* device, void* host, int64_t bytes) {
  staging().download(device, host, bytes);
}

VulkanStaging& VulkanQueue::staging() {
  if (!staging_) staging_ = std::make_unique<VulkanStaging>(*resources_, commands_);
  return *staging_;
}

}  // namespace twinbit::detail
