#include "boundary.h"

#include <array>
#include <cstdio>
#include <new>
#include <string_view>

#include "twinbit/device.h"
#include "twinbit/error.h"

namespace twinbit::capi {
namespace {

// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error{};

TwinbitStatus status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_argument:
    case ErrorKind::wrong_type:
      return TWINBIT_INVALID_ARGUMENT;
    case ErrorKind::bad_file:
      return TWINBIT_BAD_FILE;
    case ErrorKind::unsupported_file:
      return TWINBIT_UNSUPPORTED_FILE;
    case ErrorKind::file_system:
      return TWINBIT_FILE_SYSTEM;
    case ErrorKind::out_of_memory:
      return TWINBIT_OUT_OF_MEMORY;
    case ErrorKind::device_unavailable:
      return TWINBIT_DEVICE_UNAVAILABLE;
    case ErrorKind::device_fault:
      return TWINBIT_DEVICE_FAULT;
    case ErrorKind::unclean_kernel:
    case ErrorKind::cancelled:
      break;
  }
  return TWINBIT_INTERNAL_ERROR;
}

std::string_view name_in(std::string_view signature) {
  signature = signature.substr(0, signature.find('('));
  return signature.substr(signature.rfind(' ') + 1);
}

}  // namespace

TwinbitStatus report_failure(const std::source_location& function) noexcept {
  const auto report = [&](TwinbitStatus status, const char* message) {
    const std::string_view name = name_in(function.function_name());
    std::snprintf(last_error.data(), last_error.size(), "%.*s: %s", static_cast<int>(name.size()),
                  name.data(), message);
    return status;
  };
  try {
    throw;
  } catch (const Error& error) {
    return report(status_of(error.kind()), error.what());
  } catch (const std::bad_alloc&) {
    return report(TWINBIT_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return report(TWINBIT_INTERNAL_ERROR, error.what());
  } catch (...) {
    return report(TWINBIT_INTERNAL_ERROR, "an exception of an unknown type was thrown");
  }
}

}  // namespace twinbit::capi

const char* twinbit_last_error() {
  return twinbit::capi::last_error.data();
}

const char* twinbit_version() {
  return twinbit::version().data();  // It views a literal.
}
