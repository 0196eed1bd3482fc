#include "twinbit/device.h"

#include <utility>

#include "core/backend.h"
#include "core/build_config.h"
#include "core/fail.h"
#include "core/forks.h"

namespace twinbit {

using Memory = detail::Processor::Memory;

namespace {

// A child may hold a device that its parent opened, and would wait for ever on its driver.
void require_not_inherited(const detail::Processor::Info& info) {
  const bool is_gpu = info.backend == Backend::cuda || info.backend == Backend::vulkan;
  if (!is_gpu || !detail::gpu_drivers.is_inherited()) return;
  detail::fail(ErrorKind::device_unavailable,
               "{} was started before this process was forked; spawn the process in place of "
               "forking it",
               info.name);
}

}  // namespace

std::string_view version() {
  return detail::kVersion;
}

void detail::Queue::for_each(int64_t count, FunctionRef<void(int64_t)> body) {
  for (int64_t index = 0; index < count; ++index) body(index);
}

Stream detail::Processor::own_stream() {
  require_not_inherited(info_);
  const std::lock_guard lock(own_queue_mutex_);
  if (!own_queue_ || own_queue_->has_failed()) own_queue_ = new_queue();
  return Stream(own_queue_);
}

void detail::Processor::drop_own_stream() {
  const std::lock_guard lock(own_queue_mutex_);
  own_queue_.reset();
  spare_queues_.clear();
}

detail::BorrowedStream::BorrowedStream(Processor& processor) : processor_(processor) {
  require_not_inherited(processor.info());
  {
    const std::lock_guard lock(processor.own_queue_mutex_);
    if (!processor.spare_queues_.empty()) {
      queue_ = std::move(processor.spare_queues_.back());
      processor.spare_queues_.pop_back();
    }
  }
  if (!queue_) queue_ = processor.new_queue();
}

detail::BorrowedStream::~BorrowedStream() {
  const std::lock_guard lock(processor_.own_queue_mutex_);
  if (!queue_->has_failed()) processor_.spare_queues_.push_back(std::move(queue_));
}

const std::string& Device::name() const {
  return processor_->info().name;
}

const std::string& Device::description() const {
  return processor_->info().description;
}

Backend Device::backend() const {
  return processor_->info().backend;
}

bool Device::is_emulated() const {
  return processor_->info().is_emulated;
}

std::vector<std::string> Device::built_backends() {
  std::vector<std::string> names = {"reference", "cpu"};
  if (detail::kCudaBuilt) names.emplace_back("cuda");
  if (detail::kVulkanBuilt) names.emplace_back("vulkan");
  return names;
}

int Device::threads() const {
  return processor_->own_stream().queue().workers();
}

bool Device::is_host() const {
  return processor_->info().memory == Memory::host || processor_->info().memory == Memory::shared;
}

bool Device::reaches(const Device& other) const {
  return *this == other || (processor_->info().memory == Memory::host && other.is_host());
}

Event::Event(const std::shared_ptr<detail::Queue>& queue, std::shared_ptr<detail::Marker> marker)
    : device_(queue->device()), queue_(queue), marker_(std::move(marker)) {}

bool Event::done() const {
  if (!marker_->done()) return false;
  release_finished();
  return true;
}

void Event::wait() const {
  marker_->wait();
  release_finished();
}

void Event::release_finished() const {
  if (const std::shared_ptr<detail::Queue> queue = queue_.lock()) queue->release_finished();
}

double Event::seconds_since(const Event& start) const {
  if (!device_.reaches(start.device_) || !start.device_.reaches(device_)) {
    detail::refuse("seconds_since: the events are of two devices, {} and {}", start.device_.name(),
                   device_.name());
  }
  start.wait();
  wait();
  return marker_->seconds_since(*start.marker_);
}

Stream::Stream(Device device) : queue_(device.processor().new_queue()) {}

Device Stream::device() const {
  return queue_->device();
}

Event Stream::record() const {
  return {queue_, queue_->record()};
}

void Stream::wait_for(const Event& event) const {
  if (event.device_.backend() == device().backend()) {
    queue_->wait_for(*event.marker_);
  } else {
    event.wait();
  }
}

void Stream::wait() const {
  queue_->wait();
}

}  // namespace twinbit
