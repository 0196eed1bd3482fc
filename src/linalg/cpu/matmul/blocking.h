// What one thread packs, and the size of its blocks. An operand whose elements are already words is
// read in place, where that is no slower.
#pragma once

#include "linalg/cpu/matmul/method.h"

namespace twinbit::detail {

/// An operand of this size stays in the first-level cache, whatever its layout.
inline constexpr int64_t kNearBytes = 32 << 10;
/// Rows of a that are packed together when its columns are contiguous: whole tiles and vectors.
inline constexpr int64_t kStripRows = 96;
/// Whole vectors of words, and whole cache lines.
inline constexpr int64_t kStepGrain = 16;

struct Blocking {
  Blocking(const MatmulJob& job, const Method& method);

  bool streams_b;  ///< Whether b is read in place, a few long rows at a time.
  bool packs_a;
  bool packs_b;
  bool has_strips;  ///< Whether a is packed as b is, in panels.
  int64_t strip_rows;
  int64_t terms;
  int64_t columns;
};

}  // namespace twinbit::detail
