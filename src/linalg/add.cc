#include <algorithm>
#include <array>

#include "core/build_config.h"
#include "core/fail.h"
#include "core/run.h"
#include "core/strided.h"
#include "linalg/add_plan.h"
#include "linalg/paths.h"
#include "twinbit/linalg.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr Paths kAddPaths = {add_reference, add_cpu, kCudaBuilt ? add_cuda : nullptr,
                             kVulkanBuilt ? add_vulkan : nullptr};

using Operands = std::array<AnyView, 3>;  // a, b and the sum.

void check_operands(const AnyView& a, const AnyView& b) {
  if (a.type() != b.type()) {
    fail(ErrorKind::wrong_type, "add: the operands are {} and {}; they must have one type",
         name_of(a.type()), name_of(b.type()));
  }
  if (a.type() != Type::int32 && a.type() != Type::float32 && a.type() != Type::float64) {
    fail(ErrorKind::wrong_type, "add: the operands are {}; they must be int32, float32 or float64",
         name_of(a.type()));
  }
  if (a.shape() != b.shape()) {
    refuse("add: the operands are {} and {}; they must have one shape", to_string(a.shape()),
           to_string(b.shape()));
  }
}

void check_result(const AnyView& a, const AnyView& sum) {
  if (sum.type() != a.type()) {
    fail(ErrorKind::wrong_type, "add: the operands are {}, but the result is {}", name_of(a.type()),
         name_of(sum.type()));
  }
  if (sum.shape() != a.shape()) {
    refuse("add: the operands are {}, but the result is {}", to_string(a.shape()),
           to_string(sum.shape()));
  }
}

// The same elements in the sum's memory order, with axes merged wherever all three allow it, so
// that rows are as long as they can be. At least two axes are left, for the core to cut along.
Operands with_longest_rows(Operands views) {
  Shape shape;
  std::array<Strides, 3> strides;
  const auto insert_axis = [&](int place, int64_t size) {
    shape = shape.with_axis(place, size);
    for (Strides& each : strides) each = each.with_axis(place, 0);
  };
  for (const int64_t place : memory_order(views[2])) {
    const auto axis = static_cast<int>(place);
    const int64_t size = views[2].shape()[axis];
    if (size == 1) continue;
    if (views[2].strides()[axis] < 0) {
      for (AnyView& view : views) view = view.flip(axis);
    }
    const auto continues = [&](const AnyView& view, const Strides& outer) {
      return outer[outer.rank() - 1] == view.strides()[axis] * size;
    };
    if (shape.rank() == 0 || !std::ranges::equal(views, strides, continues))
      insert_axis(shape.rank(), 1);
    shape[shape.rank() - 1] *= size;
    for (size_t index = 0; index < views.size(); ++index)
      strides[index][shape.rank() - 1] = views[index].strides()[axis];
  }
  while (shape.rank() < kCutAxes) insert_axis(0, 1);
  for (size_t index = 0; index < views.size(); ++index)
    views[index] = viewed_as(views[index], views[index].type(), shape, strides[index]);
  return views;
}

}  // namespace

AnyArray add(const AnyView& a, const AnyView& b, const Placement& where) {
  check_operands(a, b);
  AnyArray sum(a.type(), a.shape(), a.device());
  add(where, a, b, sum);
  return sum;
}

void add(const Placement& where, const AnyView& a, const AnyView& b, const AnyView& sum) {
  check_operands(a, b);
  check_result(a, sum);
  const std::array<AnyView, 2> inputs = {a, b};
  require_separate("add", std::span<const AnyView>(inputs), sum);
  if (sum.empty()) return;
  const Operands views = with_longest_rows({a, b, sum});
  const AddPlan plan(sum.type(), views[2].shape());
  Task task = whole_task(plan, views[0], views[2]);
  task.inputs[1] = {views[1]};
  run("add", where, kAddPaths, {&task, 1});
}

}  // namespace twinbit
