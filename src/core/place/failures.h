#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

/// Thrown while results replace the only copy of an array, so that the work cannot be done again.
struct HalfChanged : Error {
  explicit HalfChanged(const Error& cause) : Error(cause) {}
};

/// `device` has thrown `error` on `tasks`, of the work. If another device may do them again, this
/// returns. Otherwise it throws.
void pass_over(const Work& work, std::span<const Task> tasks, Device device, const Error& error,
               bool has_others, bool warns);

/// Whether `error`, on `device`, may have left an array half changed.
bool leaves_half_changed(std::span<const Task> tasks, Device device, const Error& error);

}  // namespace twinbit::detail
