// Throwing errors with formatted messages.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "twinbit/error.h"

namespace twinbit::detail {

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(kind, fmt::format(message, std::forward<Args>(args)...));
}

/// Fails with `ErrorKind::invalid_argument`.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  fail(ErrorKind::invalid_argument, message, std::forward<Args>(args)...);
}

}  // namespace twinbit::detail
