#include "backends/vulkan/fusing.h"

#include "backends/vulkan/dispatches.h"
#include "core/scratch.h"

namespace twinbit::detail {

extern const Shader kFusesFloatsShader;
extern const Shader kFusesDoublesShader;

namespace {

// The square of 1 + `small` is 1 + 2 small + small², and rounding it loses the last term.
template <class T>
bool finds_fusing(VulkanQueue& queue, const Shader& shader, T small) {
  std::array operands{1 + small, 1 + small, -(1 + 2 * small)};
  Scratch scratch(queue);
  T* const on_device = scratch.take<T>(operands.size());
  queue.upload(operands.data(), on_device, sizeof operands);
  Dispatches<uint64_t> dispatches(queue);
  dispatches.add({&shader, {1}, std::is_same_v<T, float>}, queue.address_of(on_device), 1);
  dispatches.run();
  queue.download(on_device, operands.data(), sizeof operands);
  return operands[0] == small * small;
}

}  // namespace

bool Fusing::holds_for(Type type, VulkanQueue& queue) {
  const std::lock_guard lock(mutex_);
  if (type == Type::float32) {
    if (!of_floats_) of_floats_ = finds_fusing(queue, kFusesFloatsShader, 0x1p-12f);
    return *of_floats_;
  }
  if (!queue.traits().has_rounded_doubles) return false;
  if (!of_doubles_) of_doubles_ = finds_fusing(queue, kFusesDoublesShader, 0x1p-27);
  return *of_doubles_;
}

}  // namespace twinbit::detail
