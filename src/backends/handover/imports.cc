// By file descriptors. CUDA takes one over only if its import succeeds.
#include "backends/handover/imports.h"

#include <algorithm>

#include "os/os.h"
#include "twinbit/handover.h"

namespace twinbit::detail::handover {

const VkExternalMemoryHandleTypeFlagBits kMemoryHandle =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
const VkExternalSemaphoreHandleTypeFlagBits kSemaphoreHandle =
    VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;

namespace {

void check_import(cudaError_t status, int descriptor, const char* action) {
  if (status != cudaSuccess) os::close(descriptor);
  check_cuda(status, action);
}

bool exports_buffers(const Gpu& gpu) {
  const VkPhysicalDeviceExternalBufferInfo asked{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO,
      .usage = MemoryBlock::kUsage,
      .handleType = kMemoryHandle};
  VkExternalBufferProperties answer{VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
  gpu.vk.GetPhysicalDeviceExternalBufferProperties(gpu.physical(), &asked, &answer);
  return (answer.externalMemoryProperties.externalMemoryFeatures &
          VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) != 0;
}

bool exports_timelines(const Gpu& gpu) {
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  const VkPhysicalDeviceExternalSemaphoreInfo asked{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, &type, kSemaphoreHandle};
  VkExternalSemaphoreProperties answer{VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
  gpu.vk.GetPhysicalDeviceExternalSemaphoreProperties(gpu.physical(), &asked, &answer);
  return (answer.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT) != 0;
}

}  // namespace

bool can_export(const Gpu& gpu) {
  const auto is_on = [&](const char* extension) { return gpu.was_given(extension); };
  return std::ranges::all_of(vulkan::sharing_extensions(), is_on) && exports_buffers(gpu) &&
         exports_timelines(gpu);
}

ImportedMemory import_memory(const Gpu& gpu, const MemoryBlock& block) {
  const char* const action = "sharing memory";
  const VkMemoryGetFdInfoKHR wanted{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr,
                                    block.allocation(), kMemoryHandle};
  cudaExternalMemoryHandleDesc handle{.type = cudaExternalMemoryHandleTypeOpaqueFd,
                                      .size = static_cast<uint64_t>(block.allocation_bytes()),
                                      .flags = cudaExternalMemoryDedicated};
  check_vulkan(gpu.vk.GetMemoryFdKHR(gpu.device(), &wanted, &handle.handle.fd), action);
  cudaExternalMemory_t memory = nullptr;
  check_import(cudaImportExternalMemory(&memory, &handle), handle.handle.fd, action);
  return ImportedMemory(memory);
}

ImportedSemaphore import_semaphore(const Gpu& gpu, const Timeline& timeline) {
  const char* const action = "sharing a semaphore";
  const VkSemaphoreGetFdInfoKHR wanted{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr,
                                       timeline.semaphore(), kSemaphoreHandle};
  cudaExternalSemaphoreHandleDesc handle{.type =
                                             cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd};
  check_vulkan(gpu.vk.GetSemaphoreFdKHR(gpu.device(), &wanted, &handle.handle.fd), action);
  cudaExternalSemaphore_t semaphore = nullptr;
  check_import(cudaImportExternalSemaphore(&semaphore, &handle), handle.handle.fd, action);
  return ImportedSemaphore(semaphore);
}

}  // namespace twinbit::detail::handover
