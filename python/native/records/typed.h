// A Python object whose type the stubs name.
#pragma once

#include <nanobind/typing.h>

#include "records/convert.h"

namespace twinbit::python::records {

template <size_t kSize>
struct TypeName {
  constexpr TypeName(const char (&name)[kSize]) {
    for (size_t index = 0; index < kSize; ++index) text[index] = name[index];
  }
  char text[kSize]{};
};

template <TypeName kName>
struct Typed : nb::object {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind looks for this name.
  static constexpr auto Name = nb::detail::const_name(kName.text);
  using nb::object::object;
  Typed(nb::object value) : nb::object(std::move(value)) {}
};

template <TypeName kName, class T>
Typed<kName> as(const T& value) {
  return to_python(value);
}

using AnyObject = Typed<"typing.Any">;
using List = nb::typed<nb::list, nb::any>;
using Tuple = nb::typed<nb::tuple, nb::any, nb::ellipsis>;
using Floats = Typed<"numpy.typing.NDArray[numpy.float32]">;

}  // namespace twinbit::python::records
