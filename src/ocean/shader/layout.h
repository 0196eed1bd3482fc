// The buffer that a user's shader reads: the constants, and then lists of waves, trains and
// ripples. Each record starts a row of four words. The host and the formula share these types.
#pragma once

#include "ocean/wake/ring_formula.h"
#include "ocean/wave_formulas.h"

namespace twinbit::ocean::shader {

/// Raise it with any change to a record, so that a stale copy of the include reads no list.
inline constexpr int kLayout = 1;

struct Extent {
  Int first_row, count;
};

struct Constants {
  Int layout;
  Extent waves, trains, ripples;
  Vec2 ring_current;
  Moment origin;
  SeaTerms sea;
};

template <class Record>
inline constexpr int kWordsOf = std::tuple_size_v<Bits<Record>>;

template <class Record>
inline constexpr int kRowsOf = (kWordsOf<Record> + 3) / 4;

}  // namespace twinbit::ocean::shader
