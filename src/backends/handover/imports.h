// Vulkan's memory and semaphores, as CUDA sees them. Only imports.cc knows how the operating system
// passes them.
#pragma once

#include "backends/cuda/runtime.h"
#include "backends/vulkan/memory_block.h"
#include "backends/vulkan/timeline.h"

namespace twinbit::detail::handover {

/// What a `MemoryBlock` and a `Timeline` must be made with, to be imported.
extern const VkExternalMemoryHandleTypeFlagBits kMemoryHandle;
extern const VkExternalSemaphoreHandleTypeFlagBits kSemaphoreHandle;

/// Whether the device has the extensions, and its driver exports both.
bool can_export(const Gpu& gpu);

using ImportedMemory = std::unique_ptr<CUexternalMemory_st, CudaDeleter<cudaDestroyExternalMemory>>;
using ImportedSemaphore =
    std::unique_ptr<CUexternalSemaphore_st, CudaDeleter<cudaDestroyExternalSemaphore>>;

/// For the current card.
ImportedMemory import_memory(const Gpu& gpu, const MemoryBlock& block);
ImportedSemaphore import_semaphore(const Gpu& gpu, const Timeline& timeline);

}  // namespace twinbit::detail::handover
