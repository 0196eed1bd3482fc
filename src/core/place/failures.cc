#include "core/place/failures.h"

#include <cstdio>

#include "core/backend.h"
#include "core/fail.h"

namespace twinbit::detail {

bool changes_in_place(std::span<const Task> tasks, Device device) {
  bool changes = false;
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    changes |= operand.use == Binding::Use::changed && device.reaches(operand.view.device());
  });
  return changes;
}

void pass_over(const Work& work, std::span<const Task> tasks, Device device, const Error& error,
               bool has_others, bool warns) {
  const bool is_lost = error.kind() == ErrorKind::device_fault;
  // A device may also refuse what is past its limits.
  const bool is_refusal = error.kind() == ErrorKind::invalid_argument;
  if (!has_others || !(is_lost || is_refusal || error.kind() == ErrorKind::out_of_memory))
    throw error;
  const bool was_known = is_lost && device.processor().mark_lost();

  bool holds_any = false;
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    holds_any |= operand.view.device() == device && !device.is_host();
  });
  if (is_lost && holds_any) {
    fail(error.kind(), "{}: {} was lost, and the only copy of an array was on it: {}",
         work.operation, device.name(), error.what());
  }
  if (changes_in_place(tasks, device) && !is_refusal) {
    fail(error.kind(), "{}: {} failed while it changed the only copy of an array: {}",
         work.operation, device.name(), error.what());
  }
  if (was_known || is_refusal || !warns) return;
  const std::string warning = fmt::format(
      "{}: {} {}, so its work is done elsewhere, with the same result ({})", work.operation,
      device.name(), is_lost ? "was lost" : "ran out of memory", error.what());
  if (work.policy.options.warn) return work.policy.options.warn(warning);
  std::fprintf(stderr, "twinbit: warning: %s\n", warning.c_str());
}

}  // namespace twinbit::detail
