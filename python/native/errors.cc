#include "errors.h"

#include <nanobind/nanobind.h>

#include <cerrno>
#include <string_view>
#include <system_error>

namespace twinbit::python {

namespace nb = nanobind;

namespace {

// A message may hold a file's name, which need not be UTF-8.
nb::object text_of(const char* message) {
  return nb::steal(PyUnicode_DecodeFSDefault(message));
}

// The library's message ends with the cause, in the system's words or in a few of its own.
int error_number_in(std::string_view message) {
  if (message.ends_with(": it is a folder")) return EISDIR;
  if (message.ends_with(": its folder does not exist")) return ENOENT;
  for (int number = 1; number <= EHWPOISON; ++number) {
    if (message.ends_with(": " + std::generic_category().message(number))) return number;
  }
  return 0;
}

nb::object exception_for(const Error& error) {
  const nb::object message = text_of(error.what());
  const auto own = [&](const char* name) {
    return nb::module_::import_("twinbit._errors").attr(name)(message);
  };
  switch (error.kind()) {
    case ErrorKind::invalid_argument:
    case ErrorKind::unclean_kernel:
      return nb::handle(PyExc_ValueError)(message);
    case ErrorKind::wrong_type:
      return nb::handle(PyExc_TypeError)(message);
    case ErrorKind::bad_file:
    case ErrorKind::unsupported_file:
      return own("FormatError");
    case ErrorKind::out_of_memory:
      return nb::handle(PyExc_MemoryError)(message);
    case ErrorKind::device_unavailable:
    case ErrorKind::device_fault:
      return own("DeviceError");
    case ErrorKind::cancelled:
      return nb::handle(PyExc_InterruptedError)(message);
    case ErrorKind::file_system:
      break;
  }
  // Given a number, OSError becomes FileNotFoundError, PermissionError and so on.
  const nb::handle os_error(PyExc_OSError);
  const int number = error_number_in(error.what());
  return number == 0 ? os_error(message) : os_error(number, message);
}

}  // namespace

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      try {
        const nb::object exception = exception_for(error);
        PyErr_SetObject(exception.type().ptr(), exception.ptr());
      } catch (nb::python_error& another) {
        another.restore();
      }
    }
  });
}

void warn(const std::string& message) {
  if (PyErr_WarnFormat(PyExc_RuntimeWarning, 1, "%U", text_of(message.c_str()).ptr()) != 0)
    throw nb::python_error();
}

}  // namespace twinbit::python
