#include "backends/vulkan/instance.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "core/fail.h"

namespace twinbit::detail {
namespace {

// Null unless it validates. An adopted device has no need of our instance, and must not start it.
std::atomic<VulkanInstance*> validating = nullptr;

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0;
}

/// A window's instance must have been made with these.
std::vector<std::string> surface_extensions(PFN_vkGetInstanceProcAddr find) {
  const auto list = reinterpret_cast<PFN_vkEnumerateInstanceExtensionProperties>(
      find(nullptr, "vkEnumerateInstanceExtensionProperties"));
  uint32_t count = 0;
  if (list(nullptr, &count, nullptr) != VK_SUCCESS) return {};
  std::vector<VkExtensionProperties> offered(count);
  if (list(nullptr, &count, offered.data()) != VK_SUCCESS) return {};
  std::vector<std::string> names;
  for (const VkExtensionProperties& extension : offered) {
    const std::string_view name = extension.extensionName;
    // Given this one, Mesa looks for Wayland, and prints an error if there is none.
    if (name == "VK_KHR_wayland_surface" && !is_set("WAYLAND_DISPLAY")) continue;
    if (name.starts_with("VK_KHR_") && name.ends_with("_surface")) names.emplace_back(name);
  }
  return names;
}

VkInstance create_instance(PFN_vkGetInstanceProcAddr find, bool validates) {
  const char* layer = "VK_LAYER_KHRONOS_validation";
  std::vector<std::string> names = surface_extensions(find);
  if (validates) names.emplace_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  std::vector<const char*> extensions(names.size());
  std::ranges::transform(names, extensions.begin(), [](const auto& name) { return name.c_str(); });
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Twinbit",
                                      .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validates ? 1u : 0u,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = static_cast<uint32_t>(names.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
  VkInstance instance = nullptr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"))(
      &info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    fail(ErrorKind::device_unavailable,
         "TWINBIT_VULKAN_VALIDATE needs the validation layer; on Debian or Ubuntu, install "
         "vulkan-validationlayers");
  }
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    fail(ErrorKind::device_unavailable,
         "there is no Vulkan driver; install the GPU's own, or on Debian or Ubuntu "
         "mesa-vulkan-drivers");
  }
  check_vulkan(result, "starting");
  return instance;
}

}  // namespace

VulkanInstance& VulkanInstance::get() {
  static auto* const instance = new VulkanInstance;  // Like the devices, it is never destroyed.
  return *instance;
}

VulkanInstance::VulkanInstance() {
  const bool validates = is_set("TWINBIT_VULKAN_VALIDATE");
  const PFN_vkGetInstanceProcAddr find = open_vulkan_loader();
  instance_ = create_instance(find, validates);
  functions_ = find_vulkan_functions(find, instance_);
  find_devices();
  if (validates) watch_validation();
}

void VulkanInstance::watch_validation() {
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = [](auto, auto, const VkDebugUtilsMessengerCallbackDataEXT* data,
                            void* user) -> VkBool32 {
        auto& self = *static_cast<VulkanInstance*>(user);
        const std::lock_guard lock(self.mutex_);
        if (self.validation_error_.empty()) self.validation_error_ = data->pMessage;
        return VK_FALSE;
      },
      .pUserData = this};
  VkDebugUtilsMessengerEXT messenger{};
  check_vulkan(functions_.CreateDebugUtilsMessengerEXT(instance_, &info, nullptr, &messenger),
               "starting validation");
  validating = this;
}

void VulkanInstance::find_devices() {
  uint32_t count = 0;
  // Drivers with no card of their own make this fail, which only means that there is none.
  if (functions_.EnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS) return;
  devices_.resize(count);
  check_vulkan(functions_.EnumeratePhysicalDevices(instance_, &count, devices_.data()),
               "listing devices");
  const auto rank = [&](VkPhysicalDevice device) {
    VkPhysicalDeviceProperties properties{};
    functions_.GetPhysicalDeviceProperties(device, &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 0;
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 2 : 1;
  };
  const std::vector<VkPhysicalDevice> listed = std::exchange(devices_, {});
  for (const int wanted : {0, 1, 2}) {
    std::ranges::copy_if(listed, std::back_inserter(devices_),
                         [&](VkPhysicalDevice device) { return rank(device) == wanted; });
  }
}

void VulkanInstance::check_validation() {
  VulkanInstance* const self = validating;
  if (self == nullptr) return;
  const std::lock_guard lock(self->mutex_);
  if (self->validation_error_.empty()) return;
  fail(ErrorKind::device_fault, "vulkan: {}", std::exchange(self->validation_error_, {}));
}

}  // namespace twinbit::detail
