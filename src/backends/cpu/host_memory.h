// Allocating and copying in host memory.
#pragma once

#include "twinbit/array.h"

namespace twinbit::detail {

std::shared_ptr<Buffer> allocate_on_host(Device device, int64_t bytes);

/// Both views are in host memory, with one type and one shape.
void copy_on_host(const AnyView& from, const AnyView& to);

}  // namespace twinbit::detail
