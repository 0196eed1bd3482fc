#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

/// `device` has thrown `error` on `tasks`, of the work. If another device may do them again, this
/// returns. Otherwise it throws.
void pass_over(const Work& work, std::span<const Task> tasks, Device device, const Error& error,
               bool has_others, bool warns);

/// Whether a failure on `device` may leave an array half changed.
bool changes_in_place(std::span<const Task> tasks, Device device);

}  // namespace twinbit::detail
