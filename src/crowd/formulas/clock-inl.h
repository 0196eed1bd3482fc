// From the crowd's time to each layer's. It is all integers until the time within one loop.

/// ticks x factor / 2^32, rounded down. It wraps after 68 years.
TWINBIT_FORMULA int64_t scaled(int64_t ticks, int64_t factor) {
  const uint64_t low = (uint64_t(ticks) << 32) >> 32;
  const uint64_t factor_low = (uint64_t(factor) << 32) >> 32;
  return int64_t(uint64_t(ticks >> 32) * uint64_t(factor) + low * uint64_t(factor >> 32) +
                 ((low * factor_low) >> 32));
}

TWINBIT_FORMULA int64_t clamped(int64_t ticks, int64_t least, int64_t most) {
  return ticks < least ? least : (ticks > most ? most : ticks);
}

/// From 0 to 2^21 s. Each conversion is exact, and so is the sum if a float can hold it.
TWINBIT_FORMULA float seconds_of(int64_t ticks) {
  const float fraction = float(int(ticks >> 16) & 65535) * 0.0000152587890625f +
                         float(int(ticks) & 65535) * 2.3283064365386962890625e-10f;
  return float(int(ticks >> 32)) + fraction;
}

/// From 0 to 1, in multiples of 2^-24.
TWINBIT_FORMULA float share_passed(int64_t since, float rate) {
  const float share = seconds_of(clamped(since, int64_t(0), int64_t(1) << 53)) * rate;
  return share < 1.0f ? (share + 0.5f) - 0.5f : 1.0f;
}

struct Loops {
  int64_t whole;
  int64_t rest;
};

TWINBIT_FORMULA Loops loops_in(int64_t ticks, int64_t duration) {
  Loops loops = {int64_t(0), int64_t(0)};
  if (duration == 0) return loops;
  const int64_t flip = ticks >> 63;  // Shaders divide only what is not negative.
  loops.whole = int64_t(uint64_t(ticks ^ flip) / uint64_t(duration)) ^ flip;
  loops.rest = int64_t(uint64_t(ticks) - uint64_t(loops.whole) * uint64_t(duration));
  return loops;
}

TWINBIT_FORMULA bool has_flag(LayerRecord layer, int flags) {
  return (layer.clip_and_flags & flags) != 0;
}

TWINBIT_FORMULA ClipRecord clip_of(Table clips, LayerRecord layer) {
  return TWINBIT_LOAD(ClipRecord, clips, layer.clip_and_flags & -kRecordWords);
}

/// The clip's own time, loops included.
TWINBIT_FORMULA int64_t progress_of(LayerRecord layer, int64_t duration, int64_t now) {
  const int64_t ticks =
      int64_t(uint64_t(layer.from) + uint64_t(scaled(now - layer.start, layer.speed)));
  return has_flag(layer, kLoops) ? ticks : clamped(ticks, int64_t(0), duration);
}

TWINBIT_FORMULA float clip_time_of(LayerRecord layer, int64_t duration, int64_t now) {
  const int64_t ticks = progress_of(layer, duration, now);
  return seconds_of(has_flag(layer, kLoops) ? loops_in(ticks, duration).rest : ticks);
}

TWINBIT_FORMULA float weight_of(LayerRecord layer, int64_t now) {
  const float share = share_passed(now - layer.fade_start, layer.fade_rate);
  const float weight = layer.first_weight + (layer.last_weight - layer.first_weight) * share;
  return share < 1.0f ? weight : layer.last_weight;
}

TWINBIT_FORMULA LayerRecord layer_of(Table character, int index) {
  return TWINBIT_LOAD(LayerRecord, character, (index + 1) * kRecordWords);
}

/// Which of `count` times, `stride` words apart, is the last that is not after `time`.
TWINBIT_FORMULA int last_begun(Table clips, int first, int count, int stride, float time) {
  int found = 0;
  for (int left = count; left > 1; left -= left >> 1) {
    const int middle = found + (left >> 1);
    found = TWINBIT_LOAD(float, clips, first + middle * stride) <= time ? middle : found;
  }
  return found;
}

TWINBIT_FORMULA float slice_at(ClipRecord clip, float time) {
  const float slice = time * clip.slice_rate;
  return slice < clip.last_slice ? slice : clip.last_slice;
}

TWINBIT_FORMULA int row_at(Table clips, ClipRecord clip, float time) {
  const int first = TWINBIT_LOAD(int, clips, clip.slices + int(slice_at(clip, time)));
  const int stretch = first + last_begun(clips, clip.starts + first, clip.most_in_slice, 1, time);
  return clip.rows + stretch * clip.columns;
}

TWINBIT_FORMULA Cursor cursor_of(Table clips, LayerRecord layer, int64_t now) {
  const ClipRecord clip = clip_of(clips, layer);
  const float time = clip_time_of(layer, clip.duration, now);
  int additive_row = has_flag(layer, kAdds) ? clip.rows : -1;
  if (has_flag(layer, kAddsFromRest)) additive_row = TWINBIT_LOAD(ClipRecord, clips, 0).rows;
  const Cursor cursor = {row_at(clips, clip, time), time, additive_row, weight_of(layer, now),
                         layer.mask};
  return cursor;
}

/// Whether the layers beneath it have no effect.
TWINBIT_FORMULA bool covers_all(Cursor cursor) {
  return cursor.weight == 1.0f && cursor.additive_row < 0 && cursor.mask < 0;
}
