// The baseline target serves, as memory is the limit.
#include "backends/gpu/bulk_copy.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

namespace twinbit::detail {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int64_t kLineBytes = 64;
// One core gets more from memory when it works through several pages at once.
constexpr int64_t kPageBytes = 4096;
constexpr int64_t kBlockBytes = 4 * kPageBytes;

void stream_line(std::byte* to, const std::byte* from) {
  const hn::Full128<uint32_t> tag;
  hwy::Prefetch(
      reinterpret_cast<const uint8_t*>(reinterpret_cast<uintptr_t>(from) + 4 * kLineBytes));
  for (int64_t at = 0; at < kLineBytes; at += 16) {
    const auto bytes =
        hn::LoadU(hn::Full128<uint8_t>(), reinterpret_cast<const uint8_t*>(from + at));
    hn::Stream(hn::BitCast(tag, bytes), tag, reinterpret_cast<uint32_t*>(to + at));
  }
}

}  // namespace

void bulk_copy(std::byte* to, const std::byte* from, int64_t bytes) {
  int64_t at = std::min<int64_t>(-reinterpret_cast<uintptr_t>(to) % kLineBytes, bytes);
  std::memcpy(to, from, at);
  for (; at + kBlockBytes <= bytes; at += kBlockBytes) {
    for (int64_t line = at; line < at + kPageBytes; line += kLineBytes) {
      for (int64_t each = line; each < line + kBlockBytes; each += kPageBytes)
        stream_line(to + each, from + each);
    }
  }
  std::memcpy(to + at, from + at, bytes - at);
  hwy::FlushStream();
}

}  // namespace twinbit::detail
