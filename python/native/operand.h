// One array of a call, whatever library it comes from.
//
// A plain NumPy array is viewed here and now. All else goes through an adapter of
// twinbit/_adapters.py, which knows each library's habits.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>

#include "twinbit/array.h"

namespace twinbit::python {

namespace nb = nanobind;

/// What an operation does with an array. It decides how lists and Pillow's modes are read.
enum class Use { numbers, blur, resize, colors, normalize };

struct Operand {
  /// `array`'s elements, converted to `type` if one is given.
  static Operand to_read(nb::handle array, Use use, std::optional<Type> type = std::nullopt);
  /// `array` itself. `view` is empty if NumPy's layout of it is one that Twinbit cannot write.
  static Operand to_write(nb::handle array, Type type, const Shape& shape);

  /// A new array of this one's library, on its device.
  Operand empty_like(Type type, const Shape& shape) const;
  /// Whether the adapter has this true attribute.
  bool is(const char* trait) const;

  AnyView view;
  nb::object array;    ///< What keeps the view's memory alive.
  nb::object adapter;  ///< Null for a plain NumPy array.
  /// Of a CUDA array: its library's current stream.
  std::optional<Stream> stream;
};

}  // namespace twinbit::python
