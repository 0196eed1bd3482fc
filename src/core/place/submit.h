#pragma once

#include "core/plan.h"

namespace twinbit::detail {

/// Queues tasks whose arrays the queue's device reaches, and keeps those alive meanwhile.
void submit(Queue& queue, const Paths& paths, std::span<const Task> tasks);

}  // namespace twinbit::detail
