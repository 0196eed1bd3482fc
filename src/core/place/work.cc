#include "core/place/work.h"

#include "core/backend.h"

namespace twinbit::detail {

double core_seconds_of(std::span<const Task> tasks) {
  double nanoseconds = 0;
  for (const Task& task : tasks) nanoseconds += task.plan->cost(task.region);
  return nanoseconds * 1e-9;
}

Traffic::Traffic(std::span<const Task> tasks, const std::optional<Device>& device) {
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    if (operand.is_replicated()) return;
    const int64_t bytes = operand.bytes(operand.task.region);
    touched_bytes += bytes;
    const Device holder = operand.view.device();
    if (device && device->reaches(holder)) return;
    if (operand.use != Binding::Use::filled) bytes_in += bytes;
    if (operand.use != Binding::Use::read) bytes_out += bytes;
    transfers += operand.use == Binding::Use::changed ? 2 : 1;
    is_pinned &= device && operand.view.buffer()->is_pinned_for(*device);
    if (holder.processor().info().memory == Processor::Memory::stored) {
      is_stored = true;
    } else if (!holder.is_host()) {
      source = holder;
    }
  });
}

}  // namespace twinbit::detail
