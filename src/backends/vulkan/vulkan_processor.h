// The Vulkan back end's entry points. A build without Vulkan gets them from no_vulkan.cc.
#pragma once

#include <memory>

#include "core/backend.h"

namespace twinbit::detail {

/// 0 where there is no loader or no driver; `open_vulkan` then says why.
int vulkan_device_count();
std::unique_ptr<Processor> open_vulkan(int index);

}  // namespace twinbit::detail
