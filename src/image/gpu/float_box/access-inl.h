// Loading a tile's terms and storing its results, for tile-inl.h.

TWINBIT_ROUTINE int64_t address_in(SampleAddresses samples, int row, int pixel, int channel) {
  return samples.origin + place.plane * samples.plane_step + row * samples.row_step +
         pixel * samples.pixel_step + channel * samples.channel_step;
}

/// Whether a tile's addresses need only `first_address` and `packed_offset`.
TWINBIT_ROUTINE bool is_packed(SampleAddresses samples) {
  return samples.channel_step == 4 && samples.pixel_step == 4 * kChannels &&
         samples.row_step > -(1 << 30) && samples.row_step < 1 << 30;
}

TWINBIT_ROUTINE int64_t first_address(SampleAddresses samples, int left, int top) {
  return samples.origin + place.plane * samples.plane_step + top * samples.row_step +
         TWINBIT_CAST(int64_t, left + thread) * 4;
}

/// The bytes between the end of a tile's row and the start of its next.
TWINBIT_ROUTINE int gap_of(SampleAddresses samples) {
  return TWINBIT_CAST(int, samples.row_step) - (4 << work.width_bits);
}

TWINBIT_ROUTINE int64_t packed_offset(int k, int width_bits, int gap) {
  return TWINBIT_CAST(int64_t, row_of(k, width_bits)) * gap + k * kThreads * 4;
}

TWINBIT_ROUTINE void load_inner_tile(int left, int top) {
  const int64_t first = first_address(work.source, left, top);
  const int gap = gap_of(work.source);
  const int bits = work.width_bits;
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    own[k] = load_float(first + packed_offset(k, bits, gap));
  }
}

TWINBIT_ROUTINE void load_any_tile(int left, int top) {
  const SampleAddresses source = work.source;
  const TileAxis x = work.x;
  const TileAxis y = work.y;
  const int bits = work.width_bits;
  const bool replicates = work.replicates != 0;
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    const int column = left + column_of(k, bits);
    const int pixel = pixel_of(column);
    const int row = top + row_of(k, bits);
    const int near_pixel = min(max(pixel, x.first_source), x.end_source - 1);
    const int near_row = min(max(row, y.first_source), y.end_source - 1);
    const float nearest =
        load_float(address_in(source, near_row, near_pixel, column - pixel * kChannels));
    own[k] = replicates || (pixel == near_pixel && row == near_row) ? nearest : 0.0f;
  }
}

TWINBIT_ROUTINE void make_terms() {
  if (has_alpha()) {
    TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) own[k] = settled(own[k]);
    share(0);
    if (has_colors()) {
      TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
        own[k] = times(own[k], shared_alpha(k));
      }
    }
  }
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    own[k] = times(settled(own[k]), kTermScale);
  }
}

/// The terms that lie `offset` into the windows of a pass along one axis.
TWINBIT_ROUTINE void load_terms(int offset) {
  const int left = place.column + (min(offset, 2 * work.x.reach) - work.x.reach) * kChannels;
  const int top = place.row + min(offset, 2 * work.y.reach) - work.y.reach;
  if (is_packed(work.source) && left >= work.x.first_source * kChannels &&
      left + (1 << work.width_bits) <= work.x.end_source * kChannels &&
      top >= work.y.first_source && top + (tile_size() >> work.width_bits) <= work.y.end_source) {
    load_inner_tile(left, top);
  } else {
    load_any_tile(left, top);
  }
  if (work.reads_samples != 0) make_terms();
}

TWINBIT_ROUTINE void store_packed_tile(int columns, int rows) {
  const int64_t first = first_address(work.result, place.column, place.row);
  const int gap = gap_of(work.result);
  const int bits = work.width_bits;
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    const int64_t address = first + packed_offset(k, bits, gap);
    if (column_of(k, bits) < columns && row_of(k, bits) < rows) store_float(address, own[k]);
  }
}

TWINBIT_ROUTINE void store_any_tile(int columns, int rows) {
  const SampleAddresses result = work.result;
  const int bits = work.width_bits;
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    const int column = place.column + column_of(k, bits);
    const int pixel = pixel_of(column);
    const int64_t address =
        address_in(result, place.row + row_of(k, bits), pixel, column - pixel * kChannels);
    if (column_of(k, bits) < columns && row_of(k, bits) < rows) store_float(address, own[k]);
  }
}
