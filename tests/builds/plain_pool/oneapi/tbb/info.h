#pragma once

namespace tbb::info {

/// So that work is cut as on a large machine, whatever this one has.
inline int default_concurrency() {
  return 16;
}

}  // namespace tbb::info
