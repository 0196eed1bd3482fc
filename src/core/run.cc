#include "core/run.h"

#include <algorithm>

#include "core/backend.h"
#include "core/fail.h"
#include "core/place/choice.h"
#include "core/place/cutting.h"
#include "core/place/staging.h"
#include "core/place/submit.h"
#include "core/recycled.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

void enqueue(const char* operation, const Stream& stream, const Paths& paths,
             std::span<const Task> tasks) {
  const Device device = stream.device();
  bool reaches_all = true;
  for_each_operand(tasks, [&](const TaskOperand& operand) {
    if (device.reaches(operand.view.device())) return;
    reaches_all = false;
    if (operand.is_replicated()) return;
    refuse(
        "{}: an array is on {} but the stream is of {}; move it with to(), or pass the "
        "device in place of the stream",
        operation, operand.view.device().name(), device.name());
  });
  if (reaches_all) return submit(stream.queue(), paths, tasks);
  submit(stream.queue(), paths, Staged(stream, tasks).tasks());
}

}  // namespace

Task whole_task(const Plan& plan, const AnyView& input, const AnyView& output) {
  const Extent extent = plan.extent();
  return {&plan, {Range{0, extent[0]}, Range{0, extent[1]}}, {Window{input}}, output};
}

void run(const char* operation, const Placement& where, const Paths& paths,
         std::span<const Task> tasks) {
  if (tasks.empty()) return;
  if (const std::optional<uint64_t> seed = range_seed_of(where)) {
    const Stream stream = where.stream() != nullptr
                              ? *where.stream()
                              : where.device_for(Device::cpu()).processor().own_stream();
    stream.wait();
    run_and_wait(stream, paths, cut_randomly(tasks, *seed), {.copies_all = true});
  } else if (where.stream() != nullptr) {
    enqueue(operation, *where.stream(), paths, tasks);
  } else {
    choose_and_run({operation, paths, tasks, where.policy()}, where.named_device());
  }
}

void require_separate(const char* operation, ViewList inputs, ViewList outputs) {
  struct Operand {
    Range addresses;
    const AnyView* view;
    bool written;
  };
  Recycled<Operand> operands;
  const auto add = [&](const AnyView& view, bool written) {
    operands.push_back({address_span(view), &view, written});
  };
  for (size_t index = 0; index < inputs.size(); ++index) add(inputs[index], false);
  for (size_t index = 0; index < outputs.size(); ++index) {
    require_writable(operation, outputs[index]);
    add(outputs[index], true);
  }
  // In order of address, only neighbours can meet, so a large batch is not compared pair by pair.
  std::ranges::sort(operands, {}, [](const Operand& operand) { return operand.addresses.begin; });
  for (auto a = operands.begin(); a != operands.end(); ++a) {
    for (auto b = a + 1; b != operands.end() && b->addresses.begin < a->addresses.end; ++b) {
      if ((a->written || b->written) && overlap(*a->view, *b->view)) {
        refuse("{}: an output overlaps {}; give it memory of its own", operation,
               a->written && b->written ? "another output" : "an input");
      }
    }
  }
}

}  // namespace twinbit::detail
