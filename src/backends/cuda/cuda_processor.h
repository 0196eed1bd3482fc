// The CUDA back end's entry points. A build without CUDA gets them from no_cuda.cc.
#pragma once

#include <memory>

#include "core/backend.h"

namespace twinbit::detail {

/// 0 where there is no driver; `open_cuda` then says why.
int cuda_device_count();
std::unique_ptr<Processor> open_cuda(int index);

}  // namespace twinbit::detail
