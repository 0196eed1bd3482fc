#pragma once

#include <csetjmp>
#include <exception>

namespace twinbit::detail {

/// Carries an exception from a callback, over a C library's frames, to the library's caller.
/// libjpeg and libpng expect to be left by `longjmp`, and need not be built for unwinding.
class ErrorBridge {
 public:
  /// Runs calls into the library. The jump skips destructors, so `calls` must hold no object that
  /// has one.
  template <class Calls>
  void enter(const Calls& calls) {
    if (setjmp(landing_) != 0) std::rethrow_exception(error_);
    calls();
  }

  /// Runs the body of a callback. If it throws, `enter` does.
  template <class Body>
  void call_back(const Body& body) {
    try {
      body();
      return;
    } catch (...) {
      error_ = std::current_exception();
    }
    std::longjmp(landing_, 1);
  }

 private:
  std::jmp_buf landing_{};
  std::exception_ptr error_;
};

}  // namespace twinbit::detail
