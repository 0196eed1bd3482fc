#pragma once

namespace twinbit::detail {

/// This thread's own T. Unlike a plain thread_local, it may be used from the program's static and
/// thread_local destructors, which can run after ours: it is then made anew, and never freed.
template <class T>
T& per_thread() {
  thread_local T* value = nullptr;
  struct Cleanup {
    ~Cleanup() {
      delete value;
      value = nullptr;
    }
  };
  if (value == nullptr) {
    value = new T;
    thread_local const Cleanup cleanup;
  }
  return *value;
}

}  // namespace twinbit::detail
