// Letting Python's other threads run while the library works, and hearing Ctrl-C meanwhile.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <optional>
#include <type_traits>

namespace twinbit::python {

namespace nb = nanobind;

/// Releases the GIL for its lifetime. `os.fork` waits for it, so that no child inherits a lock
/// that is held. Prefer `without_gil`.
class ReleasedGil {
 public:
  ReleasedGil();
  ~ReleasedGil();
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;

 private:
  friend bool call_python(const std::function<void()>& callback);
  friend bool is_interrupted();

  PyThreadState* state_ = nullptr;
  ReleasedGil* outer_;
};

/// For callbacks from the library, on the calling thread: runs `callback` with the GIL. If it
/// raises, or an earlier one has, the answer is false, and `raising_callbacks` raises that later.
bool call_python(const std::function<void()>& callback);

/// Runs Python's signal handlers, at most 50 times a second, and tells whether one has raised. A
/// long loop within `without_gil` asks this, and returns early. Placements ask by themselves.
bool is_interrupted();

/// Returns `work()`, or raises what a callback or a signal handler raised within it.
template <class Work>
auto raising_callbacks(const Work& work) {
  const auto raise_if_any = [] {
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
  };
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      raise_if_any();
    } else {
      auto result = work();
      raise_if_any();
      return result;
    }
  } catch (...) {
    raise_if_any();
    throw;
  }
}

/// Returns `work()`, which must touch no Python object.
template <class Work>
auto without_gil(const Work& work) {
  return raising_callbacks([&] {
    const ReleasedGil released;
    return work();
  });
}

void guard_forks();

/// How many forks lie between the process that loaded the module and this one.
int fork_depth();

}  // namespace twinbit::python
