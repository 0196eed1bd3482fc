#include "backends/cuda/held_buffers.h"

#include <algorithm>

namespace twinbit::detail {
namespace {

constexpr size_t kGroupBuffers = 64;
constexpr int64_t kGroupBytes = int64_t{256} << 20;

}  // namespace

void HeldBuffers::add(const std::shared_ptr<Buffer>& buffer) {
  if (open_.empty()) {
    if (spare_.empty()) spare_.push_back({.end = make_event()});
    open_.splice(open_.end(), spare_, spare_.begin());
  }
  Group& group = open_.front();
  const auto searched = group.buffers.end() - std::min(group.buffers.size(), kGroupBuffers);
  if (std::find(searched, group.buffers.end(), buffer) != group.buffers.end()) return;
  group.buffers.push_back(buffer);
  group.bytes += buffer->bytes();
}

void HeldBuffers::close_if_full(cudaStream_t stream) {
  if (open_.empty()) return;
  const Group& group = open_.front();
  if (group.buffers.size() >= kGroupBuffers || group.bytes >= kGroupBytes) close(stream);
}

void HeldBuffers::close(cudaStream_t stream) {
  if (open_.empty()) return;
  check_cuda(cudaEventRecord(open_.front().end.get(), stream), "recording an event");
  closed_.splice(closed_.end(), open_);
}

void HeldBuffers::release_finished() {
  while (!closed_.empty() && has_happened(closed_.front().end)) release_oldest();
}

void HeldBuffers::release_all() {
  closed_.splice(closed_.end(), open_);
  while (!closed_.empty()) release_oldest();
}

void HeldBuffers::release_oldest() {
  closed_.front().buffers.clear();
  closed_.front().bytes = 0;
  spare_.splice(spare_.end(), closed_, closed_.begin());
}

}  // namespace twinbit::detail
