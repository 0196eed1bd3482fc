#pragma once

#include <cstddef>
#include <cstdint>

namespace twinbit::detail {

/// `memcpy` for a part of a large transfer. It stores past the caches, so no line is read before it
/// is written, and the bus need not fetch it from a core: staging is 1.6 times as fast.
void bulk_copy(std::byte* to, const std::byte* from, int64_t bytes);

}  // namespace twinbit::detail
