#include "crowd/skin/by_character.h"

#include "core/place/operands.h"
#include "core/recycled.h"
#include "core/run.h"

namespace twinbit::detail {
namespace {

class CharacterPlan final : public Plan {
 public:
  CharacterPlan(std::span<const Binding> arrays, double nanoseconds_each, CharacterWork body)
      : work(body), arrays_(arrays), nanoseconds_each_(nanoseconds_each) {}

  Extent extent() const override { return {arrays_[0].window.view.shape()[0], 1}; }
  Extent grain() const override { return {1, 1}; }
  bool spreads_itself() const override { return true; }
  Region needs(int input, const Region& region) const override {
    const AnyView& view = arrays_[input - Task::kMaxInputs].window.view;
    return {view.buffer()->replicas() != nullptr ? Range{0, view.shape()[0]} : region[0],
            Range{0, view.rank() > 1 ? view.shape()[1] : 1}};
  }
  double cost(const Region& region) const override {
    return nanoseconds_each_ * static_cast<double>(region[0].size());
  }

  CharacterWork work;

 private:
  std::span<const Binding> arrays_;
  double nanoseconds_each_;
};

void work_on_rows(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    Recycled<AnyView> views;
    for (const Binding& binding : task.bindings) views.push_back(binding.window.view);
    for_each_operand(task, [&](const TaskOperand& operand) {
      views[operand.number - Task::kMaxInputs] = operand.part(task.region);
    });
    static_cast<const CharacterPlan*>(task.plan)->work(queue, views);
  }
}

}  // namespace

void run_by_character(const char* operation, const Placement& where,
                      std::span<const Binding> arrays, double nanoseconds_each,
                      CharacterWork work) {
  const CharacterPlan plan(arrays, nanoseconds_each, work);
  if (plan.extent()[0] == 0) return;
  const Task task{
      .plan = &plan, .region = {Range{0, plan.extent()[0]}, Range{0, 1}}, .bindings = arrays};
  run(operation, where, {work_on_rows, work_on_rows, work_on_rows, work_on_rows}, {&task, 1});
}

}  // namespace twinbit::detail
