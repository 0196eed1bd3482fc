#pragma once

#include <memory>
#include <new>

namespace twinbit::detail {

template <auto Release>
struct Releaser {
  template <class T>
  void operator()(T* handle) const {
    Release(handle);
  }
};

/// A C library's handle, and the function that frees it.
template <class T, auto Release>
using Owned = std::unique_ptr<T, Releaser<Release>>;

/// Passes on the result of a C function that fails only for want of memory.
template <class T>
T* allocated(T* handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

}  // namespace twinbit::detail
