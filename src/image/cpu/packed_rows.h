// Gives the CPU paths interleaved rows with no gaps, whatever the caller's strides are.
#pragma once

#include "core/scratch.h"
#include "image/raster.h"

namespace twinbit::detail {

/// Room after a working row, so that a whole vector step may begin at its last sample.
inline constexpr int kRowSlackBytes = 256;

/// Working memory for a row of `count` elements.
template <class T>
T* take_row(Scratch& scratch, int64_t count) {
  return scratch.take<T>(count + kRowSlackBytes);
}

/// The `columns` of a row: where they lie if they are packed, and otherwise a copy in `spare`.
const void* read_packed(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                        void* spare);

/// Where to put the `columns` of a row: in their place if that is packed, and otherwise in `spare`.
void* begin_packed_write(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                         void* spare);
/// Moves what was put at `written` to its place, unless it is there.
void end_packed_write(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                      const void* written);

}  // namespace twinbit::detail
