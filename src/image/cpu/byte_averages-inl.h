// Dividing a box blur's sums of bytes exactly, a vector of results at a time.
#if defined(TWINBIT_BYTE_AVERAGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BYTE_AVERAGES_INL_H
#undef TWINBIT_BYTE_AVERAGES_INL_H
#else
#define TWINBIT_BYTE_AVERAGES_INL_H
#endif

#include <bit>

#include "image/cpu/packed_rows.h"
#include "image/cpu/words-inl.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// The widths of a row's windows. Steps that begin within `inner` have whole windows only, and the
/// tables are filled for the rest.
struct WindowWidths {
  Range inner;
  int32_t* widths;
  float* reciprocals;

  bool is_inner(int64_t at) const {
    return static_cast<uint64_t>(at - inner.begin) < static_cast<uint64_t>(inner.size());
  }
};

/// By a float reciprocal. If `Corrected`, the estimate is kept on the high side, and the remainder
/// brings it down.
template <bool Corrected>
class FloatAverage {
 public:
  /// A whole window's estimate has three roundings of 2^-24 on a value below 256, and a quotient is
  /// a multiple of 1 / (2 * samples). With a nudge of half that, this many samples need no
  /// correction.
  static constexpr int kMostExactSamples = 4096;

  HWY_INLINE FloatAverage(const WindowWidths& columns, const Box& box, int height)
      : columns_(columns),
        height_(height),
        samples_(height * box.x.span()),
        height_reciprocal_(1.0f / static_cast<float>(height)),
        reciprocal_(1.0f / static_cast<float>(samples_)),
        offset_(box.round_to_nearest ? 0.5f : 0.0f),
        half_mask_(box.round_to_nearest ? -1 : 0) {}

  HWY_INLINE Vec<uint8_t> operator()(int64_t at, const Vec<int32_t> (&sums)[4]) const {
    Vec<int32_t> results[4];
    if (HWY_LIKELY(columns_.is_inner(at))) {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i)
        results[i] = divide<Corrected>(sums[i], splat(reciprocal_), splat(samples_));
    } else {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        results[i] = divide<true>(
            sums[i], load(columns_.reciprocals + at + i * kWords) * splat(height_reciprocal_),
            load(columns_.widths + at + i * kWords) * splat(height_));
      }
    }
    return pack_in_order(results[0], results[1], results[2], results[3]);
  }

  HWY_INLINE Vec<uint8_t> operator()(int64_t at, const Vec<int16_t> (&sums)[2]) const {
    Vec<int32_t> wide[4];
    widen<int32_t>(bits_as<uint16_t>(sums[0]), wide);
    widen<int32_t>(bits_as<uint16_t>(sums[1]), wide + 2);
    return (*this)(at, wide);
  }

 private:
  template <bool Correct>
  HWY_INLINE Vec<int32_t> divide(Vec<int32_t> sums, Vec<float> reciprocals,
                                 Vec<int32_t> samples) const {
    const auto estimate = truncate(to_float(sums) * reciprocals +
                                   splat(offset_ + (Correct ? 0.25f : 0.25f / kMostExactSamples)));
    if constexpr (!Correct) return estimate;
    return estimate + hn::BroadcastSignBit(sums + (hn::ShiftRight<1>(samples) & splat(half_mask_)) -
                                           estimate * samples);
  }

  WindowWidths columns_;
  int height_;
  int samples_;
  float height_reciprocal_;
  float reciprocal_;
  float offset_;
  int half_mask_;
};

/// 16-bit sums, by the high half of a product with a 16-bit reciprocal.
class ShortAverage {
 public:
  HWY_INLINE ShortAverage(const WindowWidths& columns, const Box& box, int height)
      : columns_(columns),
        at_edges_(columns, box, height),
        samples_(height * box.x.span()),
        shift_(std::max<int>(std::bit_width(samples_ - 1), 1) - 1),
        reciprocal_(divide_up(0x10000 << shift_, samples_)),
        half_(box.round_to_nearest ? samples_ / 2 : 0) {}

  /// Whether the reciprocal's excess is too small to carry any sum to the next quotient.
  bool is_exact() const {
    const uint32_t unit = 0x10000 << shift_;
    return samples_ > 1 && (reciprocal_ * samples_ - unit) * 256 * samples_ <= unit;
  }

  HWY_INLINE Vec<uint8_t> operator()(int64_t at, const Vec<int16_t> (&sums)[2]) const {
    if (HWY_UNLIKELY(!columns_.is_inner(at))) return at_edges_(at, sums);
    const auto divide = [&](Vec<int16_t> sum) HWY_ATTR {
      const auto lifted = bits_as<uint16_t>(sum) + splat<uint16_t>(half_);
      return bits_as<int16_t>(
          hn::ShiftRightSame(hn::MulHigh(lifted, splat<uint16_t>(reciprocal_)), shift_));
    };
    return pack_in_order(divide(sums[0]), divide(sums[1]));
  }

 private:
  WindowWidths columns_;
  FloatAverage<false> at_edges_;
  uint32_t samples_;
  int shift_;
  uint32_t reciprocal_;
  uint32_t half_;
};

/// Picks the quickest exact division for each row.
class ByteAverages {
 public:
  ByteAverages(Scratch& scratch, const Box& box, int channels) : box_(box) {
    const int64_t count = int64_t{box.x.size} * channels;
    const int64_t margin = box.x.border == Border::valid ? int64_t{box.x.radius} * channels : 0;
    const int64_t first_inner = round_up(margin, kVectorBytes);
    columns_ = {{first_inner, std::max(first_inner, count - margin - kVectorBytes + 1)},
                take_row<int32_t>(scratch, count),
                take_row<float>(scratch, count)};
    const int64_t end = round_up(count, kVectorBytes);
    for (const Range& edge :
         {Range{0, std::min(first_inner, end)}, Range{columns_.inner.end, end}}) {
      for (int64_t at = edge.begin; at < edge.end; ++at) {
        columns_.widths[at] = box.x.count(static_cast<int>(std::min(at, count - 1) / channels));
        columns_.reciprocals[at] = 1.0f / static_cast<float>(columns_.widths[at]);
      }
    }
  }

  /// Calls `use(average)`, where `average(at, sums)` gives the bytes of one step of row `y`.
  template <class Sum, class Use>
  void with_row(int y, const Use& use) const {
    const int height = box_.y.count(y);
    if constexpr (sizeof(Sum) == 2) {
      const ShortAverage average(columns_, box_, height);
      if (average.is_exact()) return use(average);
    } else if (box_.samples() > FloatAverage<false>::kMostExactSamples) {
      return use(FloatAverage<true>(columns_, box_, height));
    }
    use(FloatAverage<false>(columns_, box_, height));
  }

 private:
  const Box& box_;
  WindowWidths columns_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
