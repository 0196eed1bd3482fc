#include <algorithm>

#include "core/build_config.h"
#include "core/fail.h"
#include "core/recycled.h"
#include "core/run.h"
#include "core/scratch.h"
#include "core/strided.h"
#include "linalg/matmul_job.h"
#include "linalg/matmul_plan.h"
#include "twinbit/linalg.h"

namespace twinbit {

using namespace detail;

namespace {

using Operands = std::array<AnyView, 3>;  // a, b and the product.

// Products of empty sums.
void clear(Queue& queue, const AnyView& product) {
  Scratch scratch(queue);
  const AnyView zero = scratch.take(product.type(), {1});
  const int64_t bits = 0;
  queue.upload(&bits, zero.address(), zero.bytes());
  Strides none = product.strides();
  for (int axis = 0; axis < product.rank(); ++axis) none[axis] = 0;
  queue.copy_within(viewed_as(zero, zero.type(), product.shape(), none), product);
}

void multiply(Queue& queue, const MatmulJob& job) {
  const Backend backend = queue.device().backend();
  if (backend == Backend::reference) matmul_reference(job);
  if (backend == Backend::cpu) matmul_cpu(queue, job);
  if constexpr (kCudaBuilt) {
    const bool is_float = job.type == Type::float32 || job.type == Type::float64;
    if (backend == Backend::cuda)
      (is_float ? matmul_cuda_floats : matmul_cuda_integers)(queue, job);
  }
  if constexpr (kVulkanBuilt) {
    if (backend == Backend::vulkan) matmul_vulkan(queue, job);
  }
}

void multiply_tasks(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    if (task.inputs[0].view.empty()) {
      clear(queue, task.output);
    } else {
      multiply(queue, MatmulJob(task));
    }
  }
}

constexpr Paths kMatmulPaths = {multiply_tasks, multiply_tasks, multiply_tasks, multiply_tasks};

std::string described(const AnyView& view) {
  return fmt::format("{} {}", name_of(view.type()), to_string(view.shape()));
}

[[noreturn]] void fail_on(ErrorKind kind, const AnyView& a, const AnyView& b,
                          std::string_view rule) {
  fail(kind, "matmul: the operands are {} and {}; {}", described(a), described(b), rule);
}

Type product_type(const AnyView& a, const AnyView& b) {
  if (a.type() != b.type()) fail_on(ErrorKind::wrong_type, a, b, "they must have one type");
  if (a.type() == Type::int8) return Type::int32;
  if (a.type() != Type::int32 && a.type() != Type::float32 && a.type() != Type::float64)
    fail_on(ErrorKind::wrong_type, a, b, "they must be int8, int32, float32 or float64");
  return a.type();
}

/// A vector is a row on the left and a column on the right. Both get as many axes as the other.
std::array<AnyView, 2> as_matrices(const AnyView& a, const AnyView& b) {
  if (a.rank() == 0 || b.rank() == 0)
    fail_on(ErrorKind::invalid_argument, a, b, "each must have at least one axis");
  std::array<AnyView, 2> matrices = {a.rank() == 1 ? a.add_axis(0) : a,
                                     b.rank() == 1 ? b.add_axis(1) : b};
  const int rank = std::max(matrices[0].rank(), matrices[1].rank());
  for (AnyView& matrix : matrices) {
    while (matrix.rank() < rank) matrix = matrix.add_axis(0);
  }
  const int64_t columns = matrices[0].shape()[rank - 1];
  const int64_t rows = matrices[1].shape()[rank - 2];
  if (columns != rows) {
    fail_on(ErrorKind::invalid_argument, a, b,
            fmt::format("the first has {} columns, so the second must have as many rows, not {}",
                        columns, rows));
  }
  for (int axis = 0; axis < rank - 2; ++axis) {
    const int64_t left = matrices[0].shape()[axis];
    const int64_t right = matrices[1].shape()[axis];
    if (left == right || left == 1 || right == 1) continue;
    fail_on(ErrorKind::invalid_argument, a, b,
            fmt::format("their batches of {} and {} must be equal, or one must be 1", left, right));
  }
  return matrices;
}

/// Makes one axis of `axis` and the next, if every view's steps allow it.
bool merge_with_next(std::span<AnyView> views, int axis, const Shape& whole) {
  const auto continues = [&](const AnyView& view) {
    const int64_t outer = view.shape()[axis];
    const int64_t inner = view.shape()[axis + 1];
    if (outer * inner == 1) return true;
    if (outer != whole[axis] || inner != whole[axis + 1]) return false;
    return outer == 1 || inner == 1 || view.strides()[axis] == view.strides()[axis + 1] * inner;
  };
  if (!std::ranges::all_of(views, continues)) return false;
  for (AnyView& view : views) {
    const int dropped = view.shape()[axis + 1] == 1 ? axis + 1 : axis;
    Shape shape = view.shape().without_axis(dropped);
    shape[axis] = view.shape()[axis] * view.shape()[axis + 1];
    view = viewed_as(view, view.type(), shape, view.strides().without_axis(dropped));
  }
  return true;
}

// As few batch axes as the strides allow. Products that share b become the rows of one.
void merge_batches(Operands& views) {
  for (int axis = views[2].rank() - 4; axis >= 0; --axis)
    merge_with_next(views, axis, Shape(views[2].shape()));
  const int last = views[2].rank() - 3;
  if (last < 0 || views[1].shape()[last] != 1) return;
  std::array<AnyView, 2> stacked = {views[0], views[2]};
  if (merge_with_next(stacked, last, views[2].shape()))
    views = {stacked[0], views[1].select(last, 0), stacked[1]};
}

void add_products(const Operands& views, std::vector<Operands>& products) {
  if (views[2].rank() <= 3) return products.push_back(views);
  for (int64_t index = 0; index < views[2].shape()[0]; ++index) {
    Operands inner = views;
    for (AnyView& view : inner) view = view.select(0, view.shape()[0] == 1 ? 0 : index);
    add_products(inner, products);
  }
}

}  // namespace

Shape matmul_shape(const AnyView& a, const AnyView& b) {
  const auto [left, right] = as_matrices(a, b);
  const int rank = left.rank();
  Shape shape = left.shape();
  for (int axis = 0; axis < rank - 2; ++axis) {
    if (shape[axis] == 1) shape[axis] = right.shape()[axis];
  }
  shape[rank - 1] = right.shape()[rank - 1];
  if (b.rank() == 1) shape = shape.without_axis(rank - 1);
  return a.rank() == 1 ? shape.without_axis(rank - 2) : shape;
}

AnyArray matmul(const AnyView& a, const AnyView& b, const Placement& where) {
  const Type type = product_type(a, b);
  AnyArray product(type, matmul_shape(a, b), a.device());
  matmul(where, a, b, product);
  return product;
}

void matmul(const Placement& where, const AnyView& a, const AnyView& b, const AnyView& product) {
  const Type type = product_type(a, b);
  const Shape shape = matmul_shape(a, b);
  if (product.type() != type || product.shape() != shape) {
    fail_on(product.type() != type ? ErrorKind::wrong_type : ErrorKind::invalid_argument, a, b,
            fmt::format("their product is {} {}, but the result is {}", name_of(type),
                        to_string(shape), described(product)));
  }
  const std::array<AnyView, 2> inputs = as_matrices(a, b);
  require_separate("matmul", std::span<const AnyView>(inputs), product);
  if (product.empty()) return;

  Operands views = {inputs[0], inputs[1], product};
  if (b.rank() == 1) views[2] = views[2].add_axis(views[2].rank());
  if (a.rank() == 1) views[2] = views[2].add_axis(views[2].rank() - 1);
  const bool has_terms = !a.empty();
  if (has_terms) merge_batches(views);
  Recycled<Operands> products;
  add_products(views, products);
  const MatmulPlan plan(products[0][0], products[0][1], products[0][2]);
  Recycled<Task> tasks;
  for (const auto& [left, right, result] : products) {
    tasks.push_back(whole_task(plan, has_terms ? left : AnyView(), result));
    if (has_terms) tasks.back().inputs[1] = {right};
  }
  run("matmul", where, kMatmulPaths, tasks);
}

}  // namespace twinbit
