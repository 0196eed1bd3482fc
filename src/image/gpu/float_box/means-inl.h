// Dividing a tile's sums, for tile-inl.h.

TWINBIT_ROUTINE float count_at(TileAxis axis, int index) {
  const int inside = min(index + axis.radius, axis.size - 1) - max(index - axis.radius, 0) + 1;
  return TWINBIT_CAST(float, work.counts_inside != 0 ? max(inside, 1) : 2 * axis.radius + 1);
}

TWINBIT_ROUTINE bool has_one_count(TileAxis axis, int first, int last) {
  return work.counts_inside == 0 || (first >= axis.radius && last + axis.radius < axis.size);
}

TWINBIT_ROUTINE float divisor_at(int column, int row) {
  const float across = times(count_at(work.y, row), count_at(work.z, place.plane));
  return times(times(count_at(work.x, pixel_of(column)), across), kTermScale);
}

TWINBIT_ROUTINE float divisor_of(int k, int kind, float same) {
  if (kind == kBySame) return same;
  if (kind == kByAlpha) return has_colors() && shared_alpha(k) != 0.0f ? shared_alpha(k) : 1.0f;
  return divisor_at(place.column + column_of(k, work.width_bits),
                    place.row + row_of(k, work.width_bits));
}

/// An estimate is IEEE's quotient if what it leaves is less than half an ulp's worth. That seldom
/// fails, except for what is not finite; then the thread divides the slow way.
TWINBIT_ROUTINE void divide_own(int kind, float same) {
  float quotients[kThreadSamples];
  bool are_certain = kFuses;
  TWINBIT_UNROLLED for (int k = 0; kFuses && k < kThreadSamples; ++k) {
    const float divisor = divisor_of(k, kind, same);
    const float inverse = rough_inverse(divisor);
    const float rough = times(own[k], inverse);
    const float quotient = fused(fused(-divisor, rough, own[k]), inverse, rough);
    const float rest = magnitude(fused(-divisor, quotient, own[k]));
    const float most = times(magnitude(divisor), binade_of(times(quotient, kUnderHalfUlp)));
    const bool is_zero = plus(magnitude(own[k]), rest) == 0.0f;
    are_certain = plus(rest, kLeastNormal) < most || is_zero ? are_certain : false;
    quotients[k] = magnitude(quotient) < kLeastSample ? 0.0f : quotient;
  }
  if (are_certain) {
    TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) own[k] = quotients[k];
    return;
  }
  TWINBIT_UNROLLED for (int k = 0; k < kThreadSamples; ++k) {
    own[k] = divided(own[k], divisor_of(k, kind, same));
  }
}

TWINBIT_ROUTINE void make_means(int columns, int rows) {
  if (has_one_count(work.x, pixel_of(place.column), pixel_of(place.column + columns - 1)) &&
      has_one_count(work.y, place.row, place.row + rows - 1)) {
    divide_own(kBySame, divisor_at(place.column, place.row));
  } else {
    divide_own(kByCounts, 0.0f);
  }
  if (!has_alpha()) return;
  share(0);
  divide_own(kByAlpha, 0.0f);
}
