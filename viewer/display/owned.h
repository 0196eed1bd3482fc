// Vulkan's results as exceptions, and its objects as values that destroy themselves.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "twinbit/error.h"

namespace twinbit::viewer {

inline void check(VkResult result, const char* doing) {
  if (result >= VK_SUCCESS) return;
  throw Error(ErrorKind::device_fault,
              std::string("vulkan: ") + doing + " failed, with VkResult " + std::to_string(result));
}

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

template <class Handle, class Info>
Owned<Handle> make(VkDevice device,
                   VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                   void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                   const std::type_identity_t<Info>& info) {
  Handle handle = nullptr;
  check(create(device, &info, nullptr, &handle), "making an object for the window");
  return {handle, [=](Handle made) { destroy(device, made, nullptr); }};
}

inline Owned<VkSemaphore> make_semaphore(VkDevice device) {
  return make(device, vkCreateSemaphore, vkDestroySemaphore,
              {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

/// For calls that are made once for the count, and once for the items.
template <class Item, class List, class... Arguments>
std::vector<Item> list_of(List list, Arguments... arguments) {
  uint32_t count = 0;
  check(list(arguments..., &count, nullptr), "asking about the window");
  std::vector<Item> items(count);
  check(list(arguments..., &count, items.data()), "asking about the window");
  items.resize(count);
  return items;
}

}  // namespace twinbit::viewer
