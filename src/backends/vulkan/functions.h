// Vulkan's functions, found at run time, so that the program starts where there is no loader. The
// table is private, so it cannot clash with a loader that the program links itself.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <utility>

// clang-format off
#define TWINBIT_VULKAN_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
  X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch) X(CmdPipelineBarrier) X(CmdPushConstants) \
  X(CmdResetQueryPool) X(CmdWriteTimestamp) X(CreateBuffer) X(CreateCommandPool) \
  X(CreateComputePipelines) X(CreateDebugUtilsMessengerEXT) X(CreateDevice) \
  X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSemaphore) X(CreateShaderModule) \
  X(DestroyBuffer) X(DestroyCommandPool) X(DestroyDevice) X(DestroyPipeline) \
  X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroySemaphore) X(DestroyShaderModule) \
  X(EndCommandBuffer) X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices) \
  X(FreeMemory) X(GetBufferDeviceAddress) \
  X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetPhysicalDeviceFeatures2) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties) \
  X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties) \
  X(GetQueryPoolResults) X(GetSemaphoreCounterValue) X(MapMemory) X(QueueSubmit) X(WaitSemaphores) \
  X(CmdCopyQueryPoolResults) X(GetMemoryFdKHR) X(GetPhysicalDeviceExternalBufferProperties) \
  X(GetPhysicalDeviceExternalSemaphoreProperties) X(GetSemaphoreFdKHR) X(SignalSemaphore)
// clang-format on

namespace twinbit::detail {

struct VulkanFunctions {
#define TWINBIT_DECLARE(name) PFN_vk##name name;
  TWINBIT_VULKAN_FUNCTIONS(TWINBIT_DECLARE)
#undef TWINBIT_DECLARE
};

/// Opens the system's loader. Throws if there is none.
PFN_vkGetInstanceProcAddr open_vulkan_loader();

/// Throws if the instance is older than Vulkan 1.2.
VulkanFunctions find_vulkan_functions(PFN_vkGetInstanceProcAddr find, VkInstance instance);

/// Throws an `Error` that names `action`, unless `result` is success.
void check_vulkan(VkResult result, const char* action);

/// Owns a handle of a device.
template <class Handle>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(VkDevice device, Handle handle, Destroy destroy)
      : device_(device), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (destroy_ != nullptr) destroy_(device_, handle_, nullptr);
  }

  operator Handle() const { return handle_; }

 private:
  VkDevice device_ = nullptr;
  Handle handle_{};
  Destroy destroy_ = nullptr;
};

}  // namespace twinbit::detail
