// Box blur of floats on a GPU, in what C++ and GLSL have in common.
//
// A group loads a tile of terms, which begins a reach before its first output. It makes the sums of
// runs of one length from those of half that length, until a run is the window. The tile is one
// flat array, so x and y differ only in a stride; sums that wrap round a row are never used.
//
// The back end defines `kThreads`, `kThreadSamples`, `kChannels`, `kIsLong`, `kFuses`, `work`,
// `thread`, `place`, the thread's samples `own`, a `tile` of twice the group's, `sync_group`, and
// the arithmetic and access below.

TWINBIT_ROUTINE int tile_size() {
  return kThreads * kThreadSamples;
}
TWINBIT_ROUTINE int index_of(int k) {
  return thread + k * kThreads;
}
TWINBIT_ROUTINE int column_of(int k, int width_bits) {
  return index_of(k) & ((1 << width_bits) - 1);
}
TWINBIT_ROUTINE int row_of(int k, int width_bits) {
  return index_of(k) >> width_bits;
}

/// Rounds down, for samples that are up to a window before the row.
TWINBIT_ROUTINE int pixel_of(int column) {
  const int kBias = 1 << 16;
  return TWINBIT_CAST(int, TWINBIT_CAST(uint, column + kBias * kChannels) / kChannels) - kBias;
}

TWINBIT_ROUTINE void share(int first) {
  sync_group();
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) tile[first + index_of(k)] = own[k];
  sync_group();
}

// A tile begins on a pixel if there is alpha, so a thread's samples are all of one channel.
TWINBIT_ROUTINE bool has_alpha() {
  return kChannels % 2 == 0 && work.has_alpha != 0;
}
TWINBIT_ROUTINE bool has_colors() {
  return (thread + 1) % kChannels != 0;
}
TWINBIT_ROUTINE float shared_alpha(int k) {
  return tile[index_of(k) | (kChannels - 1)];
}

// clang-format off: each rests on those before it.
#include "image/gpu/float_box/access-inl.h"
#include "image/gpu/float_box/sums-inl.h"
#include "image/gpu/float_box/means-inl.h"
// clang-format on

TWINBIT_ROUTINE void blur_tile(int group) {
  const int row_of_tiles = group / work.x.tiles;
  place.column = work.x.first_output * kChannels + group % work.x.tiles * work.x.tile_outputs;
  place.row = work.y.first_output + row_of_tiles % work.y.tiles * work.y.tile_outputs;
  place.plane = work.z.first_output + row_of_tiles / work.y.tiles;
  // The sums that are never used read from here. What lay there might make their division slow.
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) tile[tile_size() + index_of(k)] = 0.0f;
  if (kIsLong) {
    sum_long_windows();
  } else {
    load_terms(0);
    sum_windows(2 * work.x.reach + 1, kChannels, work.x.copies_beyond);
    sum_windows(2 * work.y.reach + 1, 1 << work.width_bits, work.y.copies_beyond);
  }
  const int columns = min(work.x.tile_outputs, work.x.end_output * kChannels - place.column);
  const int rows = min(work.y.tile_outputs, work.y.end_output - place.row);
  if (work.writes_means != 0) make_means(columns, rows);
  if (is_packed(work.result)) {
    store_packed_tile(columns, rows);
  } else {
    store_any_tile(columns, rows);
  }
}
