#pragma once

#include "backends/vulkan/array_memory.h"
#include "backends/vulkan/fusing.h"
#include "backends/vulkan/pipelines.h"

namespace twinbit::detail {

/// What a device's arrays, streams and events share. On an adopted device the last of them frees
/// it.
struct VulkanResources {
  template <class Source>
  VulkanResources(const VulkanFunctions& functions, const Source& source)
      : gpu(functions, source), memory(gpu), pipelines(gpu) {}

  Gpu gpu;
  ArrayMemory memory;
  Pipelines pipelines;
  Fusing fusing;
};

}  // namespace twinbit::detail
