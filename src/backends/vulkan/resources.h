#pragma once

#include "backends/vulkan/array_memory.h"
#include "backends/vulkan/fusing.h"
#include "backends/vulkan/pipelines.h"

namespace twinbit::detail {

/// The timestamp queries of events that are gone, as a driver is slow to make one.
struct SpareQueries {
  std::mutex mutex;
  std::vector<Owned<VkQueryPool>> pools;
};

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
  SpareQueries spare_queries;
};

/// Throws, naming `operation`, if `device` is not a Vulkan device, or no longer one.
const std::shared_ptr<VulkanResources>& resources_of(const char* operation, Device device);

}  // namespace twinbit::detail
