#pragma once

#include <cstdint>

namespace twinbit::detail {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing, whatever the
/// host program has set. The program's own mode comes back afterwards.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  uint64_t saved_;
};

}  // namespace twinbit::detail
