// Which trains of rings may reach a place, so that a place among many ships tests only the few
// near.
#pragma once

#include <array>
#include <span>

#include "twinbit/array.h"

namespace twinbit::detail {

/// `ring::Train` as plain numbers.
struct TrainRow {
  std::array<int32_t, 3> least, most;
  int32_t source, first, count;
};

/// The sea is cut into strips across x, and into as many across z. Their number is a power of two,
/// and they repeat beyond it.
struct RingStrips {
  /// A row for each strip, those across x first. It has a bit for each train whose box meets the
  /// strip, and then a bit for each of those words that is not 0.
  Array<uint32_t> marks;
  int bits;  ///< A strip is 2^bits metres wide.
};

/// There is at least one train.
RingStrips strips_of(std::span<const TrainRow> trains);

}  // namespace twinbit::detail
