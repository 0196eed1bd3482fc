#include "core/place/failures.h"

#include <cstdio>

#include "core/backend.h"
#include "core/fail.h"

namespace twinbit::detail {
namespace {

// A GPU refuses what is past its limits, before it begins. The host refuses only what is wrong.
bool is_refusal(Device device, const Error& error) {
  return error.kind() == ErrorKind::invalid_argument && !device.reaches(Device::cpu());
}

bool is_on_lost_device(const AnyView& view) {
  AnyView element = view;
  for (int axis = 0; axis < view.rank(); ++axis) element = element.slice(axis, 0, 1);
  try {
    copy(element, AnyArray(element.type(), element.shape()));
  } catch (const Error& error) {
    return error.kind() == ErrorKind::device_fault;
  }
  return false;
}

// A fault that `device` meets may be that of another, from which it was fetching an array.
std::optional<Device> lost_holder(std::span<const Task> tasks, Device device) {
  std::optional<Device> lost;
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    const Device holder = operand.view.device();
    if (lost || holder.is_host()) return;
    if (holder == device || is_on_lost_device(operand.view)) lost = holder;
  });
  return lost;
}

}  // namespace

bool leaves_half_changed(std::span<const Task> tasks, Device device, const Error& error) {
  bool changes = false;
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    changes |= operand.use == Binding::Use::changed && device.reaches(operand.view.device());
  });
  return (changes && !is_refusal(device, error)) ||
         dynamic_cast<const HalfChanged*>(&error) != nullptr;
}

void pass_over(const Work& work, std::span<const Task> tasks, Device device, const Error& error,
               bool has_others, bool warns) {
  const bool is_lost = error.kind() == ErrorKind::device_fault;
  const bool is_refused = is_refusal(device, error);
  const bool may_go_elsewhere = is_lost || is_refused || error.kind() == ErrorKind::out_of_memory;
  if (!has_others || !may_go_elsewhere) throw error;
  if (const std::optional<Device> holder = is_lost ? lost_holder(tasks, device) : std::nullopt) {
    holder->processor().mark_lost();
    fail(error.kind(), "{}: {} was lost, and the only copy of an array was on it: {}",
         work.operation, holder->name(), error.what());
  }
  const bool was_known = is_lost && device.processor().mark_lost();
  if (leaves_half_changed(tasks, device, error)) {
    fail(error.kind(), "{}: {} failed while it changed the only copy of an array: {}",
         work.operation, device.name(), error.what());
  }
  if (was_known || is_refused || !warns) return;
  const std::string warning = fmt::format(
      "{}: {} {}, so its work is done elsewhere, with the same result ({})", work.operation,
      device.name(), is_lost ? "was lost" : "ran out of memory", error.what());
  if (work.policy.options.warn) return work.policy.options.warn(warning);
  std::fprintf(stderr, "twinbit: warning: %s\n", warning.c_str());
}

}  // namespace twinbit::detail
