#pragma once

#include <span>

#include "render/gpu/draw_functions.h"
#include "twinbit/render.h"

namespace twinbit {

/// An open Vulkan device with one queue, which the library has adopted as it would a user's.
struct Graphics::Parts {
  explicit Parts(const GraphicsOptions& options);

  VkDevice handle() const { return handles.device; }
  Device device() const { return adopted->device(); }

  template <class Info, class Handle>
  detail::Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*,
                                                         const VkAllocationCallbacks*, Handle*),
                               typename detail::Owned<Handle>::Destroy destroy, const Info& info,
                               const char* action) const {
    Handle made{};
    detail::check_vulkan(make(handle(), &info, nullptr, &made), action);
    return {handle(), made, destroy};
  }

  detail::Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs) const;

  /// The records as bytes on the card. Shaders may read one record of an empty list.
  template <class Record>
  AnyArray upload(const std::vector<Record>& records) const {
    if (records.empty()) return upload(std::vector<Record>(1));
    const auto bytes = static_cast<int64_t>(records.size() * sizeof(Record));
    return AnyView::adopt(records.data(), Type::uint8, {bytes}).to(device());
  }

  detail::render::DrawFunctions vk{};
  vulkan::Handles handles;
  VkPhysicalDeviceProperties properties{};
  VkQueue queue = nullptr;
  int timestamp_bits = 0;
  bool has_anisotropy = false;
  std::unique_ptr<vulkan::AdoptedDevice> adopted;
};

namespace detail::render {

using Card = Graphics::Parts;

inline uint64_t address_of(const AnyView& view) {
  return vulkan::place_of(view).address;
}

}  // namespace detail::render
}  // namespace twinbit
