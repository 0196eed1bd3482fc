// The sums of a tile's windows along one axis, for tile-inl.h.

/// Puts each run's sum where the run that it ends begins. So the loads, which a branch would hold
/// up, need no guard.
TWINBIT_ROUTINE void share_second_halves(int offset) {
  sync_group();
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    if (index_of(k) >= offset) tile[tile_size() + index_of(k) - offset] = own[k];
  }
  sync_group();
}

TWINBIT_ROUTINE void add_shared(int first) {
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    own[k] = plus(own[k], tile[first + index_of(k)]);
  }
}

/// Turns each term into the sum of the `count` that begin there, if they end within the tile.
TWINBIT_ROUTINE void sum_windows(int count, int stride, float copies) {
  if (count == 1 && copies == 0.0f) return;
  share(0);
  for (int shift = highest_bit(count) - 1; shift >= 0; --shift) {
    const int run = count >> shift;
    const int second = (run - run / 2) * stride;
    if (run >= 4) share_second_halves(second);
    add_shared(run >= 4 ? tile_size() : second);
    if (run % 2 != 0) add_shared(run / 2 * stride);
  }
  if (copies == 0.0f) return;
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    const int last = index_of(k) + (count - 1) * stride;
    own[k] = plus(own[k], times(copies, plus(tile[index_of(k)], tile[last])));
  }
}

/// The same for a window that is longer than a tile. Its parts come in order, and each first half
/// waits for its second.
TWINBIT_ROUTINE void sum_long_windows() {
  const int count = 2 * (work.x.reach + work.y.reach) + 1;
  const int depth = work.depth;
  float waiting[kMostDepth][kThreadSamples];
  int end = 0;
  for (int part = 0; part < 1 << depth; ++part) {
    load_terms(end);
    sum_windows(count >> depth, work.x.reach > 0 ? kChannels : 1 << work.width_bits, 0.0f);
    end += count >> depth;
    for (int level = 0; level < depth; ++level) {
      const int run = count >> (depth - 1 - level);
      if ((part >> level) % 2 == 0) {
        TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) waiting[level][k] = own[k];
        end += run % 2;
        break;
      }
      TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
        own[k] = plus(own[k], waiting[level][k]);
      }
      if (run % 2 == 0) continue;
      TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) waiting[level][k] = own[k];
      load_terms(end - 1 - run / 2);
      TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
        own[k] = plus(own[k], waiting[level][k]);
      }
    }
  }
  const float copies = work.x.reach > 0 ? work.x.copies_beyond : work.y.copies_beyond;
  if (copies == 0.0f) return;
  for (int side = 0; side < 2; ++side) {
    TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) waiting[side][k] = own[k];
    load_terms(side * (count - 1));
  }
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    own[k] = plus(waiting[0][k], times(copies, plus(waiting[1][k], own[k])));
  }
}
