#include "operand.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <map>

#include "errors.h"
#include "gil.h"
#include "numpy_arrays.h"
#include "streams.h"

namespace twinbit::python {
namespace {

constexpr std::array kUseNames = {"numbers", "blur", "resize", "colors", "normalize"};

nb::object adapters(const char* function) {
  static nb::handle module;
  if (!module.is_valid()) module = nb::module_::import_("twinbit._adapters").release();
  return module.attr(function);
}

Device cuda_device(int index) {
  static std::map<std::pair<int, int>, Device> opened;  // A forked child must ask again.
  const std::pair key(fork_depth(), index);
  if (const auto found = opened.find(key); found != opened.end()) return found->second;
  const Device device = without_gil([&] { return Device::open(fmt::format("cuda:{}", index)); });
  return opened.emplace(key, device).first->second;
}

Type type_in(const nb::dlpack::dltensor& tensor) {
  using Code = nb::dlpack::dtype_code;
  const auto [code, bits, lanes] = tensor.dtype;
  const char* family = Code{code} == Code::Int     ? "int"
                       : Code{code} == Code::UInt  ? "uint"
                       : Code{code} == Code::Float ? "float"
                                                   : "";
  for (int index = 0; index <= static_cast<int>(Type::float64); ++index) {
    const auto type = static_cast<Type>(index);
    if (*family != 0 && name_of(type).starts_with(family) && size_of(type) * 8 == bits) return type;
  }
  refuse_type("the array's type is not one of Twinbit's");
}

// The capsule is not consumed, so it keeps the memory alive for as long as it lives itself.
AnyView view_of_dlpack(nb::handle capsule) {
  const auto* tensor =
      static_cast<const nb::dlpack::dltensor*>(PyCapsule_GetPointer(capsule.ptr(), "dltensor"));
  if (tensor == nullptr) throw nb::python_error();
  const auto [place, index] = tensor->device;
  const bool is_cuda = place == nb::device::cuda::value || place == nb::device::cuda_managed::value;
  if (!is_cuda && place != nb::device::cpu::value && place != nb::device::cuda_host::value)
    refuse_type("the array is neither in host memory nor on a CUDA device");

  const Device device = is_cuda ? cuda_device(index) : Device::cpu();
  const Type type = type_in(*tensor);
  const Shape shape(std::span<const int64_t>(tensor->shape, tensor->ndim));
  if (shape.count() == 0) return AnyArray(type, shape, device);
  AdoptOptions options{.device = device};
  if (tensor->strides != nullptr) {
    Strides strides(std::span<const int64_t>(tensor->strides, tensor->ndim));
    // Many releases of CuPy divide a negative stride by the element's size as if it were unsigned.
    const int64_t size = size_of(type);
    for (int axis = 0; axis < shape.rank(); ++axis)
      strides[axis] = static_cast<int64_t>(static_cast<uint64_t>(strides[axis]) * size) / size;
    options.strides = strides;
  }
  void* const first = static_cast<std::byte*>(tensor->data) + tensor->byte_offset;
  return AnyView::adopt(first, type, shape, std::move(options));
}

Operand adapted(nb::object adapter) {
  Operand operand{.array = adapter.attr("memory"), .adapter = std::move(adapter)};
  if (PyCapsule_CheckExact(operand.array.ptr())) {
    operand.view = view_of_dlpack(operand.array);
  } else if (std::optional<AnyView> view = view_of_numpy(operand.array)) {
    operand.view = std::move(*view);
  }
  return operand;
}

Operand with_stream(Operand operand) {
  const Device device = operand.view.device();
  if (device.backend() != Backend::cuda) return operand;
  const nb::object current = operand.adapter.attr("stream")();
  operand.stream = foreign_stream(device, nb::cast<uintptr_t>(current[0]), current[1]);
  return operand;
}

nb::tuple tuple_of(const Shape& shape) {
  nb::list sides;
  for (const int64_t side : shape) sides.append(side);
  return nb::tuple(sides);
}

}  // namespace

Operand Operand::to_read(nb::handle array, Use use, std::optional<Type> type) {
  std::optional<AnyView> view = view_of_numpy(array);
  if (view && type.value_or(view->type()) == view->type())
    return {std::move(*view), nb::borrow(array)};
  const nb::object wanted = type ? nb::cast(name_of(*type)) : nb::none();
  return with_stream(
      adapted(adapters("to_read")(array, kUseNames[static_cast<size_t>(use)], wanted)));
}

Operand Operand::to_write(nb::handle array, Type type, const Shape& shape) {
  std::optional<AnyView> view = view_of_numpy(array);
  if (view && view->type() == type && view->shape() == shape && !view->is_read_only())
    return {std::move(*view), nb::borrow(array)};
  return with_stream(adapted(adapters("to_write")(array, name_of(type), tuple_of(shape))));
}

Operand Operand::empty_like(Type type, const Shape& shape) const {
  if (!adapter.is_valid()) {
    const nb::object created = empty_numpy(type, shape);
    return to_write(created, type, shape);
  }
  Operand created = adapted(adapter.attr("empty")(name_of(type), tuple_of(shape)));
  created.stream = stream;
  return created;
}

bool Operand::is(const char* trait) const {
  return adapter.is_valid() && adapter.attr(trait).is(Py_True);
}

}  // namespace twinbit::python
