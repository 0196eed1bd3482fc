#include "twinbit/linalg.h"

#include <array>

#include "arguments.h"
#include "call.h"
#include "modules.h"
#include "numpy_arrays.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;

bool has_no_type(nb::handle given) {
  PyObject* const object = given.ptr();
  return PyList_Check(object) || PyTuple_Check(object) || PyLong_Check(object) ||
         PyFloat_CheckExact(object);
}

// Python's numbers, and lists of them, take the other operand's type.
std::array<AnyView, 2> operands_of(Call& call, nb::handle a, nb::handle b) {
  if (has_no_type(a) && has_no_type(b)) {
    const nb::object has_floats = nb::module_::import_("twinbit._adapters").attr("has_floats");
    const Type type = nb::cast<bool>(has_floats(a, b)) ? Type::float64 : Type::int32;
    return {call.input(a, type), call.input(b, type)};
  }
  if (has_no_type(a)) {
    const AnyView second = call.input(b);
    return {call.input(a, second.type()), second};
  }
  const AnyView first = call.input(a);
  return {first, has_no_type(b) ? call.input(b, first.type()) : call.input(b)};
}

// By NumPy's rules.
void broadcast(std::array<AnyView, 2>& views) {
  const std::array shapes = {views[0].shape(), views[1].shape()};
  if (shapes[0] == shapes[1]) return;
  const int rank = std::max(shapes[0].rank(), shapes[1].rank());
  for (AnyView& view : views) {
    while (view.rank() < rank) view = view.add_axis(0);
  }
  for (int axis = 0; axis < rank; ++axis) {
    const std::array sizes = {views[0].shape()[axis], views[1].shape()[axis]};
    if (sizes[0] == sizes[1]) continue;
    if (sizes[0] != 1 && sizes[1] != 1) {
      refuse_value("add: the shapes {} and {} cannot be broadcast together", to_string(shapes[0]),
                   to_string(shapes[1]));
    }
    const size_t repeated = sizes[0] == 1 ? 0 : 1;
    views[repeated] = views[repeated].select(axis, 0).add_axis(axis, sizes[1 - repeated]);
  }
}

nb::object finished(Call& call, const Output& output) {
  nb::object result = call.finish(output);
  return output.out.is_valid() ? result : scalar_if_no_axes(std::move(result));
}

nb::object sum_of(nb::handle a, nb::handle b, nb::handle out, nb::handle device) {
  Call call(device);
  std::array views = operands_of(call, a, b);
  broadcast(views);
  const Output sum = call.output(views[0].type(), views[0].shape(), out);
  call.run_sized([&](const Placement& where) { add(where, views[0], views[1], sum.view); });
  return finished(call, sum);
}

nb::object product_of(nb::handle a, nb::handle b, nb::handle out, nb::handle device) {
  Call call(device);
  const std::array views = operands_of(call, a, b);
  const Type type = views[0].type() == Type::int8 ? Type::int32 : views[0].type();
  const Output product = call.output(type, matmul_shape(views[0], views[1]), out);
  call.run_sized([&](const Placement& where) { matmul(where, views[0], views[1], product.view); });
  return finished(call, product);
}

uint64_t hash_of(nb::handle array) {
  const nb::str cpu("cpu");  // It is taken there, so the array's stream is waited for.
  Call call(cpu);
  const AnyView view = call.input(array);
  uint64_t value = 0;
  call.run_sized([&](const Placement& /*where*/) { value = hash(view); });
  return value;
}

}  // namespace

void bind_linalg(nb::module_& module) {
  module.def("add", sum_of, "a"_a.none(), "b"_a.none(), nb::kw_only(), optional("out"),
             optional("device"),
             nb::sig("def add(a: typing.Any, b: typing.Any, *, out: typing.Any = None, "
                     "device: Device = None) -> typing.Any"),
             R"(The sum of two int32, float32 or float64 arrays of one type, with broadcasting.

>>> twinbit.add(np.array([[1, 2], [3, 4]], np.int32), [10, 20])
array([[11, 22],
       [13, 24]], dtype=int32))");

  module.def("matmul", product_of, "a"_a.none(), "b"_a.none(), nb::kw_only(), optional("out"),
             optional("device"),
             nb::sig("def matmul(a: typing.Any, b: typing.Any, *, out: typing.Any = None, "
                     "device: Device = None) -> typing.Any"),
             R"(The matrix product, with NumPy's rules for vectors and batches.

Both are int8, which gives int32, or int32, which wraps, or float32 or float64. A float entry
is summed by fma in order of k, so it depends on its own row and column alone.

>>> twinbit.matmul([[1.0, 2.0], [3.0, 4.0]], [1.0, 1.0])
array([3., 7.]))");

  module.def("hash", hash_of, "array"_a.none(),
             R"(XXH3 (64 bits) of the elements in row-major order, whatever the strides and device.

>>> a = np.arange(6, dtype=np.int32).reshape(2, 3)
>>> twinbit.hash(a) == twinbit.hash(np.asfortranarray(a))
True)");
}

}  // namespace twinbit::python
