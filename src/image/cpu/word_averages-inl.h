// Dividing a box blur's 32-bit and longer sums exactly, a vector at a time.
#if defined(TWINBIT_WORD_AVERAGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_WORD_AVERAGES_INL_H
#undef TWINBIT_WORD_AVERAGES_INL_H
#else
#define TWINBIT_WORD_AVERAGES_INL_H
#endif

#include "image/cpu/words-inl.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Divides a row's sums by its counts or by its sums of alpha. An inner
/// vector's windows are all whole, so it needs no table.
template <class Sum>
class WordAverage;

/// A float estimate, kept on the high side, which the remainder then brings down.
template <>
class WordAverage<int32_t> {
 public:
  using Width = int32_t;
  static Width width_of(int count) { return count; }

  HWY_INLINE WordAverage(const Box& box, const Raster& output, const Width* widths, int64_t rows)
      : alpha_(output.channels),
        widths_(widths),
        rows_(static_cast<int>(rows)),
        samples_(rows_ * box.x.span()),
        reciprocal_(1 / static_cast<float>(samples_)),
        half_mask_(box.round_to_nearest ? -1 : 0),
        least_(output.type == Type::int16 ? -32768 : 0),
        weighted_(box.weighted) {}

  HWY_INLINE Vec<int32_t> operator()(int64_t at, const Vec<int32_t>* sums, bool is_inner) const {
    auto divisors = is_inner ? splat(samples_) : load(widths_ + at) * splat(rows_);
    if (weighted_) divisors = alpha_.merge(hn::Max(alpha_.spread(*sums), splat(1)), divisors);
    const auto lifted = *sums + (hn::ShiftRight<1>(divisors) & splat(half_mask_));
    const auto quotient = is_inner && !weighted_ ? to_float(lifted) * splat(reciprocal_)
                                                 : to_float(lifted) / to_float(divisors);
    const auto estimate =
        truncate(quotient + splat(0.25f - static_cast<float>(least_))) + splat(least_);
    return estimate + hn::BroadcastSignBit(lifted - estimate * divisors);
  }

 private:
  AlphaLanes alpha_;
  const Width* widths_;
  int rows_;
  int samples_;
  float reciprocal_;
  int half_mask_;
  int least_;
  bool weighted_;
};

/// The nudge is above the product's rounding errors, and below half the least distance of a
/// quotient from a whole number, 1 / (2 * divisor). Adding 1.5 * 2^52 then rounds to a whole
/// number, and leaves it in the low bits.
template <>
class WordAverage<double> {
 public:
  using Width = double;
  static Width width_of(int count) { return 1.0 / count; }

  HWY_INLINE WordAverage(const Box& box, const Raster& output, const Width* reciprocals,
                         int64_t rows)
      : reciprocals_(reciprocals),
        row_reciprocal_(1 / static_cast<double>(rows)),
        inner_reciprocal_(width_of(box.x.span()) * row_reciprocal_),
        half_(box.round_to_nearest ? 0.5 : 0),
        offset_(half_ - 0.5 + 0x1p-34),
        colors_(box.weighted ? output.channels - 1 : 0) {}

  HWY_INLINE Vec<int32_t> operator()(int64_t at, const Vec<double>* sums, bool is_inner) const {
    const auto rounded = [&](int half) HWY_ATTR {
      const auto factor = is_inner
                              ? splat(inner_reciprocal_)
                              : load(reciprocals_ + at + half * kDoubles) * splat(row_reciprocal_);
      auto means = sums[half] * factor + splat(offset_);
      if (colors_ > 0) means = with_colors(means, sums, half);
      return bits_as<int32_t>(means + splat(0x1.8p52));
    };
    return hn::ConcatEven(Tag<int32_t>(), rounded(1), rounded(0));
  }

 private:
  static constexpr int kDoubles = kLanes<double>;

  // Sums of alpha are too large for the nudge. But with dividends below 2^52, a true division
  // never rounds up to a whole number.
  HWY_INLINE Vec<double> with_colors(Vec<double> means, const Vec<double>* sums, int half) const {
    const auto lane = hn::Iota(Tag<int64_t>(), half * kDoubles);
    const auto alpha_lane = lane | splat<int64_t>(colors_);
    // A pixel may be wider than a vector, and its alpha is then in the second.
    const auto alphas =
        hn::Max(splat(1.0),
                hn::TableLookupLanes(
                    sums[colors_ >= kDoubles ? 1 : half],
                    hn::IndicesFromVec(Tag<double>(), alpha_lane & splat<int64_t>(kDoubles - 1))));
    const auto colors = hn::DemoteTo(hn::Rebind<int32_t, Tag<double>>(),
                                     (sums[half] + alphas * splat(half_)) / alphas);
    return hn::IfThenElse(hn::RebindMask(Tag<double>(), lane == alpha_lane), means,
                          hn::PromoteTo(Tag<double>(), colors));
  }

  const Width* reciprocals_;
  double row_reciprocal_;
  double inner_reciprocal_;
  double half_;
  double offset_;
  int colors_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
