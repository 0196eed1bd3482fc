#include "backends/vulkan/functions.h"

#include "core/fail.h"
#include "os/os.h"

namespace twinbit::detail {

PFN_vkGetInstanceProcAddr open_vulkan_loader() {
  void* const entry = os::open_vulkan_loader();
  if (entry == nullptr) {
    fail(ErrorKind::device_unavailable,
         "there is no Vulkan loader; on Debian or Ubuntu, install libvulkan1");
  }
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);
}

VulkanFunctions find_vulkan_functions(PFN_vkGetInstanceProcAddr find, VkInstance instance) {
  VulkanFunctions functions{};
#define TWINBIT_FIND(name) \
  functions.name = reinterpret_cast<PFN_vk##name>(find(instance, "vk" #name));
  TWINBIT_VULKAN_FUNCTIONS(TWINBIT_FIND)
#undef TWINBIT_FIND
  if (functions.WaitSemaphores == nullptr)
    fail(ErrorKind::device_unavailable, "the Vulkan loader is older than 1.2");
  return functions;
}

void check_vulkan(VkResult result, const char* action) {
  switch (result) {
    case VK_SUCCESS:
      return;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
      fail(ErrorKind::out_of_memory, "vulkan: {} failed: out of memory", action);
    case VK_ERROR_DEVICE_LOST:
      fail(ErrorKind::device_fault, "vulkan: {} failed: the device was lost", action);
    default:
      fail(ErrorKind::device_fault, "vulkan: {} failed with VkResult {}", action,
           static_cast<int>(result));
  }
}

}  // namespace twinbit::detail
