// Python's values as options, with errors that name the argument.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <limits>
#include <string_view>
#include <vector>

#include "errors.h"
#include "twinbit/names.h"

namespace twinbit::python {

namespace nb = nanobind;

/// An argument that is None unless it is given.
inline auto optional(const char* name) {
  return nb::arg(name).none() = nb::none();
}

inline std::string class_of(nb::handle value) {
  return nb::inst_name(value).c_str();
}

/// Whatever has `__index__`, or for a float `__float__`.
template <class T>
T to_number(const char* argument, nb::handle value) {
  constexpr bool kIsInteger = std::is_integral_v<T>;
  int overflow = 0;
  const auto number = [&] {
    if constexpr (kIsInteger) {
      return PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    } else {
      return static_cast<T>(PyFloat_AsDouble(value.ptr()));
    }
  }();
  if (number == -1 && PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    refuse_type("{} takes {}, not {}", argument, kIsInteger ? "integers" : "numbers",
                class_of(value));
  }
  if constexpr (kIsInteger) {
    if (overflow != 0 || !std::in_range<T>(number))
      refuse_value("{} is out of range: {}", argument, nb::str(value).c_str());
  }
  return static_cast<T>(number);
}

/// One number, or a sequence of 1 to `most`.
template <class T>
std::vector<T> to_numbers(const char* argument, nb::handle value, size_t most) {
  const Py_ssize_t size = PySequence_Check(value.ptr()) ? PySequence_Size(value.ptr()) : -1;
  if (size < 0 || nb::isinstance<nb::str>(value)) {
    PyErr_Clear();  // An array with no axes is a sequence with no length.
    return {to_number<T>(argument, value)};
  }
  if (size == 0 || std::cmp_greater(size, most))
    refuse_value("{} takes 1 to {} values, not {}", argument, most, size);
  std::vector<T> numbers;
  for (const nb::handle each : value) numbers.push_back(to_number<T>(argument, each));
  return numbers;
}

template <NamedEnum Enum>
Enum to_enum(const char* argument, std::string_view name) {
  try {
    return parse_name<Enum>(name);
  } catch (const Error& error) {
    refuse_value("{}: {}", argument, error.what());
  }
}

}  // namespace twinbit::python
