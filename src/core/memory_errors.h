#pragma once

#include <new>
#include <string>

#include "twinbit/error.h"

namespace twinbit::detail {

/// Calls `work`, whose containers may grow large, and turns their failure into an `Error`.
template <class Work>
auto with_memory_errors(const char* purpose, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error(ErrorKind::out_of_memory, std::string("the host ran out of memory for ") + purpose);
  }
}

}  // namespace twinbit::detail
