#include "gil.h"

#include <chrono>
#include <thread>

namespace twinbit::python {
namespace {

using Clock = std::chrono::steady_clock;

// Taking the GIL from a busy thread costs 5 ms.
constexpr std::chrono::milliseconds kBetweenSignalChecks{20};

// The GIL guards these.
int calls_at_work = 0;
int forks_waiting = 0;
int forks_behind = 0;

// Python runs signal handlers on this thread alone.
unsigned long main_thread = 0;

struct ThreadCalls {
  ReleasedGil* innermost = nullptr;
  int count = 0;
  bool has_raised = false;
  Clock::time_point next_signal_check;
};
thread_local ThreadCalls own;

// Before 3.14, an interpreter that is shutting down ends a daemon thread here, by unwinding its
// stack, which would abort the process. Later versions let it sleep, and so do we.
void take_gil(PyThreadState* state) {
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

void wait_for_other_calls() {
  ++forks_waiting;
  while (calls_at_work > own.count) {
    PyThreadState* state = PyEval_SaveThread();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    take_gil(state);
  }
}

}  // namespace

// While a fork waits, new calls keep the GIL, and so cannot be under way when it happens.
ReleasedGil::ReleasedGil() : outer_(own.innermost) {
  own.innermost = this;
  ++own.count;
  ++calls_at_work;
  if (forks_waiting == 0) state_ = PyEval_SaveThread();
}

ReleasedGil::~ReleasedGil() {
  if (state_ != nullptr) take_gil(state_);
  --calls_at_work;
  --own.count;
  own.innermost = outer_;
  own.has_raised = false;
}

bool call_python(const std::function<void()>& callback) {
  ReleasedGil* const released = own.innermost;
  PyThreadState* const state = released != nullptr ? released->state_ : nullptr;
  if (state != nullptr) take_gil(state);
  own.innermost = nullptr;
  try {
    if (PyErr_Occurred() == nullptr) callback();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  const bool has_raised = PyErr_Occurred() != nullptr;
  own.innermost = released;
  own.has_raised = has_raised && released != nullptr;
  if (state != nullptr) PyEval_SaveThread();
  return !has_raised;
}

bool is_interrupted() {
  if (own.innermost == nullptr) return false;
  if (PyThread_get_thread_ident() != main_thread) return own.has_raised;
  const Clock::time_point now = Clock::now();
  if (own.has_raised || now < own.next_signal_check) return own.has_raised;
  own.next_signal_check = now + kBetweenSignalChecks;
  return !call_python([] { PyErr_CheckSignals(); });
}

void guard_forks() {
  using namespace nb::literals;
  const nb::object thread = nb::module_::import_("threading").attr("main_thread")();
  main_thread = nb::cast<unsigned long>(thread.attr("ident"));
  nb::module_::import_("os").attr("register_at_fork")(
      "before"_a = nb::cpp_function(wait_for_other_calls),
      "after_in_parent"_a = nb::cpp_function([] { --forks_waiting; }),
      "after_in_child"_a = nb::cpp_function([] {
        forks_waiting = 0;
        calls_at_work = own.count;
        ++forks_behind;
        main_thread = PyThread_get_thread_ident();
      }));
}

int fork_depth() {
  return forks_behind;
}

}  // namespace twinbit::python
