// The one exception type that Twinbit throws.
#pragma once

#include <stdexcept>
#include <string>

namespace twinbit {

enum class ErrorKind {
  invalid_argument,    ///< A shape, size or option that the operation cannot take.
  wrong_type,          ///< An element type that the operation cannot take.
  bad_file,            ///< A file is damaged, or past a stated limit.
  unsupported_file,    ///< A file is in a format, or uses a feature, that is not read.
  file_system,         ///< A file could not be opened, read or written.
  out_of_memory,       ///< On the host or on a device.
  device_unavailable,  ///< The device is missing, was not built, or failed its self-check.
  device_fault,        ///< The device failed while it worked.
  unclean_kernel,      ///< `reference` saw a kernel do what may differ between devices.
  cancelled,           ///< By a placement's `progress`.
};

/// Misuse or a fault. `what()` names the operation, the value, and what would be right.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace twinbit
