// Where exceptions become a status and a message.
#pragma once

#include <source_location>

#include "twinbit/twinbit_c.h"

namespace twinbit::capi {

/// In a catch block: keeps the message for `twinbit_last_error`, led by the function's name.
TwinbitStatus report_failure(const std::source_location& function) noexcept;

/// The body of each function that returns a status.
template <class Work>
TwinbitStatus guarded(const Work& work,
                      std::source_location function = std::source_location::current()) noexcept {
  try {
    work();
    return TWINBIT_OK;
  } catch (...) {
    return report_failure(function);
  }
}

}  // namespace twinbit::capi
