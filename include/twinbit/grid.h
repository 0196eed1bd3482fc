// The plain types that paths and their files share.
#pragma once

#include <cstdint>

namespace twinbit {

/// A cell, counted from 0 at the top left.
struct GridPoint {
  int32_t x = 0;
  int32_t y = 0;

  bool operator==(const GridPoint&) const = default;
};

struct PathQuery {
  GridPoint start;
  GridPoint goal;
};

}  // namespace twinbit
