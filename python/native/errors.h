// Twinbit's errors and warnings as Python's.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "twinbit/error.h"

namespace twinbit::python {

/// From now on, an `Error` that leaves a bound function is raised as the exception for its kind.
void translate_errors();

/// Issues a `RuntimeWarning`. It throws if the program has made warnings errors.
void warn(const std::string& message);

/// Raises `ValueError`. It needs no GIL.
template <class... Args>
[[noreturn]] void refuse_value(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(ErrorKind::invalid_argument, fmt::format(message, std::forward<Args>(args)...));
}

/// Raises `TypeError`. It needs no GIL.
template <class... Args>
[[noreturn]] void refuse_type(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(ErrorKind::wrong_type, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace twinbit::python
