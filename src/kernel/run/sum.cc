// Sums blocks, and then blocks of their sums, until one is left.
#include "core/backend.h"
#include "core/fail.h"
#include "core/place/policy.h"
#include "core/strided.h"
#include "kernel/run/kernel_plan.h"
#include "kernel/run/sum_kernel.h"

namespace twinbit {
namespace {

using namespace detail;
using formula::detail::kSumRows;
using formula::detail::kSumThreads;

constexpr int64_t kBlock = kSumRows * kSumThreads;
// A whole number of blocks, within the reach of an Int.
constexpr int64_t kMostInLaunch = int64_t{1} << 30;
constexpr double kNanosecondsPerValue = 0.25;

/// It is one piece: each level is spread over the threads by itself.
class SumPlan final : public Plan {
 public:
  explicit SumPlan(const Shape& shape) : shape_(shape) {}

  Extent extent() const override { return {1, 1}; }
  Extent grain() const override { return {1, 1}; }
  Region needs(int input, const Region& /*region*/) const override {
    const auto all = [&](int axis) {
      return Range{0, input == Task::kMaxInputs && axis < shape_.rank() ? shape_[axis] : 1};
    };
    return {all(0), all(1)};
  }
  double cost(const Region& /*region*/) const override {
    return kNanosecondsPerValue * static_cast<double>(shape_.count());
  }
  bool spreads_itself() const override { return true; }

 private:
  Shape shape_;
};

/// The first level alone, which can be cut between any two blocks.
class BlocksPlan final : public Plan {
 public:
  explicit BlocksPlan(int64_t values) : values_(values) {}

  Extent extent() const override { return {divide_up(values_, kBlock), 1}; }
  Extent grain() const override { return {1, 1}; }
  Region needs(int /*input*/, const Region& region) const override {
    return {Range{region[0].begin * kBlock, std::min(region[0].end * kBlock, values_)}, region[1]};
  }
  double cost(const Region& region) const override {
    return kNanosecondsPerValue * static_cast<double>(needs(0, region)[0].size());
  }
  bool spreads_itself() const override { return true; }

 private:
  int64_t values_;
};

void sum_level(Queue& queue, const AnyView& values, const AnyView& sums) {
  for (int64_t first = 0; first < values.count(); first += kMostInLaunch) {
    const int64_t end = std::min(first + kMostInLaunch, values.count());
    const AnyView part = sums.slice(0, first / kBlock, divide_up(end, kBlock));
    formula::detail::launch_within<formula::detail::sum_blocks>(queue, {part.count() * kSumThreads},
                                                                values.slice(0, first, end), part);
  }
}

void sum_each_block(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) sum_level(queue, task.inputs[0].view, task.output);
}

// Values that stay on the one device that sums them are done sooner in one go.
bool is_worth_cutting(const Placement& where, const AnyView& values) {
  if (where.stream() != nullptr || values.count() <= kBlock || !values.is_packed()) return false;
  const Device holder = values.device();
  if (const std::optional<Device>& named = where.named_device()) return !named->reaches(holder);
  return where.policy().splits || holder.processor().info().memory != Processor::Memory::separate;
}

Array<float> sums_of_blocks(const Placement& where, const AnyView& values) {
  const BlocksPlan plan(values.count());
  Array<float> sums({plan.extent()[0]});
  const Task task = whole_task(plan, values.reshape({values.count()}), sums);
  run("sum", where, {sum_each_block, sum_each_block, sum_each_block, sum_each_block}, {&task, 1});
  return sums;
}

void sum_anywhere(Queue& queue, std::span<const Task> tasks) {
  AnyView values = tasks[0].bindings[0].window.view;
  const AnyView& total = tasks[0].bindings[1].window.view;
  Scratch scratch(queue);
  if (values.empty()) return queue.upload(std::array{0.f}.data(), total.address(), sizeof(float));
  if (!values.is_packed()) {
    const AnyView packed = scratch.take(Type::float32, values.shape());
    queue.copy_within(values, packed);
    values = packed;
  }
  for (values = values.reshape({values.count()}); values.count() > kBlock;) {
    const AnyView sums = scratch.take(Type::float32, {divide_up(values.count(), kBlock)});
    sum_level(queue, values, sums);
    values = sums;
  }
  sum_level(queue, values, total.reshape({1}));
}

}  // namespace

float sum(const AnyView& values, const Placement& where) {
  const Array<float> total({1}, where.device_for(values.device()));
  sum(where, values, total);
  if (where.stream() != nullptr) where.stream()->wait();
  return Array<float>(total.to(Device::cpu()))(0);
}

void sum(const Placement& where, const AnyView& values, const AnyView& total) {
  if (values.type() != Type::float32 || total.type() != Type::float32) {
    fail(ErrorKind::wrong_type, "sum: the values are {} and the total {}, but both must be float32",
         name_of(values.type()), name_of(total.type()));
  }
  if (total.count() != 1)
    refuse("sum: the total is {}, but must have one element", to_string(total.shape()));
  require_separate("sum", values, total);
  if (is_worth_cutting(where, values))
    return sum(where.policy().cpu, sums_of_blocks(where, values), total);
  const SumPlan plan(values.shape());
  const std::array<Binding, 2> bindings{{{{values}}, {{total}, Binding::Use::filled}}};
  const Task task{.plan = &plan, .region = {Range{0, 1}, Range{0, 1}}, .bindings = bindings};
  run("sum", where, {sum_anywhere, sum_anywhere, sum_anywhere, sum_anywhere}, {&task, 1});
}

}  // namespace twinbit
