// One call of an operation, and what it weighs.
#pragma once

#include "core/place/operands.h"
#include "core/place/policy.h"

namespace twinbit::detail {

struct Work {
  const char* operation;
  const Paths& paths;
  std::span<const Task> tasks;
  const Policy& policy;
};

/// Below this much work, waking a thread costs more than it saves.
inline constexpr double kThreadSeconds = 40e-6;

/// By the plans, in seconds of one CPU core.
double core_seconds_of(std::span<const Task> tasks);

/// What has to cross to a device and back.
struct Traffic {
  /// No device stands for a GPU that is not open yet.
  Traffic(std::span<const Task> tasks, const std::optional<Device>& device);

  int64_t bytes() const { return bytes_in + bytes_out; }

  int64_t touched_bytes = 0;  ///< Wherever they are.
  int64_t bytes_in = 0;
  int64_t bytes_out = 0;
  int transfers = 0;
  bool is_pinned = true;
  bool is_stored = false;        ///< Whether any of it is in a file.
  std::optional<Device> source;  ///< A device other than the CPU that holds any of it.
};

}  // namespace twinbit::detail
