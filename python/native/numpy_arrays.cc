#include "numpy_arrays.h"

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>

#include <array>

#include "gil.h"

namespace twinbit::python {
namespace {

static_assert(std::is_same_v<npy_intp, int64_t>);

// In the order of `Type`.
constexpr std::array kTypeNumbers = {NPY_UINT8, NPY_INT8,   NPY_UINT16, NPY_INT16,   NPY_UINT32,
                                     NPY_INT32, NPY_UINT64, NPY_INT64,  NPY_FLOAT32, NPY_FLOAT64};

int number_of(Type type) {
  return kTypeNumbers[static_cast<size_t>(type)];
}

std::optional<Type> type_numbered(int number) {
  if (number == NPY_LONGLONG) return Type::int64;
  if (number == NPY_ULONGLONG) return Type::uint64;
  for (size_t index = 0; index < kTypeNumbers.size(); ++index) {
    if (kTypeNumbers[index] == number) return static_cast<Type>(index);
  }
  return std::nullopt;
}

nb::object checked(PyObject* created) {
  if (created == nullptr) throw nb::python_error();
  return nb::steal(created);
}

}  // namespace

void load_numpy() {
  if (_import_array() < 0) throw nb::python_error();
}

std::optional<AnyView> view_of_numpy(nb::handle object) {
  if (!PyArray_CheckExact(object.ptr())) return std::nullopt;
  auto* const array = reinterpret_cast<PyArrayObject*>(object.ptr());
  const std::optional<Type> type = type_numbered(PyArray_TYPE(array));
  // NOLINTNEXTLINE(readability-simplify-boolean-expr): it is in NumPy's macro.
  if (!type || !PyArray_ISBEHAVED_RO(array)) return std::nullopt;

  const Shape shape(std::span<const int64_t>(PyArray_DIMS(array), PyArray_NDIM(array)));
  if (PyArray_SIZE(array) == 0) return AnyArray(*type, shape);
  Strides strides = shape;
  for (int axis = 0; axis < shape.rank(); ++axis)
    strides[axis] = PyArray_STRIDE(array, axis) / size_of(*type);
  void* const first = PyArray_DATA(array);
  if (PyArray_ISWRITEABLE(array)) return AnyView::adopt(first, *type, shape, {.strides = strides});
  return AnyView::adopt(static_cast<const void*>(first), *type, shape, {.strides = strides});
}

nb::object empty_numpy(Type type, const Shape& shape) {
  return checked(PyArray_SimpleNew(shape.rank(), shape.begin(), number_of(type)));
}

nb::object scalar_if_no_axes(nb::object array) {
  return checked(PyArray_Return(reinterpret_cast<PyArrayObject*>(array.release().ptr())));
}

nb::object to_numpy(const AnyView& view) {
  if (view.empty()) return empty_numpy(view.type(), view.shape());
  if (!view.device().is_host())
    return to_numpy(without_gil([&] { return view.to(Device::cpu()); }));

  Strides steps = view.strides();
  for (int axis = 0; axis < view.rank(); ++axis) steps[axis] *= size_of(view.type());
  nb::object array = checked(PyArray_New(&PyArray_Type, view.rank(), view.shape().begin(),
                                         number_of(view.type()), steps.begin(), view.address(), 0,
                                         view.is_read_only() ? 0 : NPY_ARRAY_WRITEABLE, nullptr));
  nb::capsule owner(new AnyView(view),
                    [](void* kept) noexcept { delete static_cast<AnyView*>(kept); });
  if (PyArray_SetBaseObject(reinterpret_cast<PyArrayObject*>(array.ptr()), owner.release().ptr()))
    throw nb::python_error();
  return array;
}

}  // namespace twinbit::python
