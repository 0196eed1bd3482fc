#pragma once

#include <mutex>
#include <optional>

#include "twinbit/shape.h"

namespace twinbit::detail {

class VulkanQueue;

/// Whether a device's fma rounds once. The first to ask runs a known answer, and waits for it.
class Fusing {
 public:
  /// `type` is float32 or float64.
  bool holds_for(Type type, VulkanQueue& queue);

 private:
  std::mutex mutex_;
  std::optional<bool> of_floats_;
  std::optional<bool> of_doubles_;
};

}  // namespace twinbit::detail
