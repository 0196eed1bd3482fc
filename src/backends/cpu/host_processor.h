// The two devices that work in host memory: `cpu` and `reference`.
#pragma once

#include <memory>
#include <string>

#include "core/backend.h"

namespace twinbit::detail {

std::unique_ptr<Processor> open_reference();
/// `name` is "cpu" or "cpu:TARGET". 0 threads is one for each core.
std::unique_ptr<Processor> open_cpu(const std::string& name, int threads);

/// The Highway target of a queue of the `cpu` back end.
int64_t simd_target(const Queue& queue);

}  // namespace twinbit::detail
