#include "backends/gpu/traffic.h"

#include <atomic>

#include "twinbit/handover.h"

namespace twinbit {
namespace {

std::atomic<int64_t> uploaded = 0;
std::atomic<int64_t> downloaded = 0;

}  // namespace

void detail::count_upload(int64_t bytes) {
  uploaded.fetch_add(bytes, std::memory_order_relaxed);
}

void detail::count_download(int64_t bytes) {
  downloaded.fetch_add(bytes, std::memory_order_relaxed);
}

void detail::count_copy(Device gpu, const AnyView& from, const AnyView& to) {
  if (from.device() != gpu) count_upload(from.bytes());
  if (to.device() != gpu) count_download(to.bytes());
}

vulkan::Traffic vulkan::traffic() {
  return {uploaded.load(std::memory_order_relaxed), downloaded.load(std::memory_order_relaxed)};
}

}  // namespace twinbit
