// Box blur of 16-bit images, of bytes with alpha, and of volumes.
//
// It slides as the blur of bytes does, with 32-bit terms. Sums that pass 31 bits are kept in
// doubles, which hold them exactly. A volume's rows are first summed across planes, by a plane of
// sums that slides too.
#if defined(TWINBIT_BOX_WORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BOX_WORDS_INL_H
#undef TWINBIT_BOX_WORDS_INL_H
#else
#define TWINBIT_BOX_WORDS_INL_H
#endif

#include "image/cpu/row_windows-inl.h"
#include "image/cpu/term_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

inline bool fits_word_box(const Box& box, Type type) {
  return box.largest_term(type) * box.x.span() * box.z.span() < 1u << 31 &&
         box.samples() < 1ull << 31;
}

/// Divides a row's sums, a vector at a time, by its counts or by its sums of alpha.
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
        half_mask_(box.round_to_nearest ? -1 : 0),
        least_(output.type == Type::int16 ? -32768 : 0),
        weighted_(box.weighted) {}

  HWY_INLINE Vec<int32_t> operator()(int64_t at, const Vec<int32_t>* sums) const {
    auto divisors = load(widths_ + at) * splat(rows_);
    if (weighted_) divisors = alpha_.merge(hn::Max(alpha_.spread(*sums), splat(1)), divisors);
    const auto lifted = *sums + (hn::ShiftRight<1>(divisors) & splat(half_mask_));
    const auto estimate = truncate(to_float(lifted) / to_float(divisors) +
                                   splat(0.25f - static_cast<float>(least_))) +
                          splat(least_);
    return estimate + hn::BroadcastSignBit(lifted - estimate * divisors);
  }

 private:
  AlphaLanes alpha_;
  const Width* widths_;
  int rows_;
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
        offset_((box.round_to_nearest ? 0 : -0.5) +
                (output.type == Type::uint8 ? 0x1p-42 : 0x1p-34)),
        colors_(box.weighted ? output.channels - 1 : 0) {}

  HWY_INLINE Vec<int32_t> operator()(int64_t at, const Vec<double>* sums) const {
    Vec<double> factors[2] = {load(reciprocals_ + at) * splat(row_reciprocal_),
                              load(reciprocals_ + at + kDoubles) * splat(row_reciprocal_)};
    if (colors_ > 0) weigh_by_alpha(sums, factors);
    const auto rounded = [&](int half) HWY_ATTR {
      return bits_as<int32_t>(sums[half] * factors[half] + splat(offset_) + splat(0x1.8p52));
    };
    return hn::ConcatEven(Tag<int32_t>(), rounded(1), rounded(0));
  }

 private:
  static constexpr int kDoubles = kLanes<double>;

  HWY_INLINE void weigh_by_alpha(const Vec<double>* sums, Vec<double> (&factors)[2]) const {
    const Tag<int64_t> indices;
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
      const auto lane = hn::Iota(indices, half * kDoubles);
      const auto alpha_lane = lane | splat<int64_t>(colors_);
      // A pixel may be wider than a vector, and its alpha is then in the second.
      const auto alphas = hn::TableLookupLanes(
          sums[colors_ >= kDoubles ? 1 : half],
          hn::IndicesFromVec(Tag<double>(), alpha_lane & splat<int64_t>(kDoubles - 1)));
      factors[half] = hn::IfThenElse(hn::RebindMask(Tag<double>(), lane == alpha_lane),
                                     factors[half], splat(1.0) / hn::Max(alphas, splat(1.0)));
    }
  }

  const Width* reciprocals_;
  double row_reciprocal_;
  double offset_;
  int colors_;
};

template <int Channels, class Sum>
class WordBox {
  using Average = WordAverage<Sum>;
  static constexpr int kParts = kWords / kLanes<Sum>;

 public:
  WordBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        count_(int64_t{box.x.size} * Channels),
        scratch_(queue),
        rows_(scratch_, box, job),
        windows_(scratch_, box.x),
        sums_(take_row<Sum>(scratch_, count_)),
        widths_(take_row<typename Average::Width>(scratch_, count_)),
        averages_(take_row<int32_t>(scratch_, count_)),
        spare_(take_row<uint16_t>(scratch_, count_)) {
    for (int64_t at = 0; at < count_ + kVectorBytes; ++at) {
      widths_[at] =
          Average::width_of(box.x.count(static_cast<int>(std::min(at, count_ - 1) / Channels)));
    }
  }

  void run() {
    const auto top = static_cast<int>(job_.rows.begin);
    for (auto plane = static_cast<int>(job_.planes.begin); plane < job_.planes.end; ++plane) {
      rows_.move_to(plane, plane == job_.planes.begin);
      sum_first_window(top);
      for (int y = top; y < job_.rows.end; ++y) {
        rows_.subtract(box_.y.source(y + box_.y.radius),
                       y == top ? -1 : box_.y.source(y - box_.y.radius - 1), windows_.terms());
        average_row(int64_t{box_.y.count(y)} * box_.z.count(plane));
        void* to = begin_packed_write(job_.output, plane, y, {0, box_.x.size}, spare_);
        with_integer_type(job_.output.type, [&]<class T>(T) HWY_ATTR {
          narrow_row(averages_, static_cast<T*>(to), count_);
        });
        end_packed_write(job_.output, plane, y, {0, box_.x.size}, to);
      }
    }
  }

 private:
  // Adds the windows of the terms to the sums, and calls `take(at, sums)` for each vector of
  // samples.
  template <class Take>
  HWY_INLINE void slide(const Take& take) {
    Sum* row = sums_;
    windows_.scan([&](int64_t at, const Vec<int32_t>(&changes)[4]) HWY_ATTR {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, at += kWords) {
        Vec<Sum> sums[kParts];
        if constexpr (kParts == 1) {
          sums[0] = changes[i];
        } else {
          widen<Sum>(changes[i], sums);
        }
#pragma GCC unroll 2
        for (int part = 0; part < kParts; ++part) {
          sums[part] = sums[part] + load(row + at + part * kLanes<Sum>);
          store(sums[part], row + at + part * kLanes<Sum>);
        }
        take(at, sums);
      }
    });
  }

  // All of it but its last row.
  HWY_NOINLINE void sum_first_window(int top) {
    std::memset(sums_, 0, (count_ + kVectorBytes) * sizeof(Sum));
    for (int y = top - box_.y.radius; y < top + box_.y.radius; ++y) {
      if (box_.y.source(y) < 0) continue;
      rows_.subtract(box_.y.source(y), -1, windows_.terms());
      slide([](int64_t, const Vec<Sum>*) HWY_ATTR {});
    }
  }

  HWY_NOINLINE void average_row(int64_t rows) {
    const Average average(box_, job_.output, widths_, rows);
    int32_t* averages = averages_;
    slide([&](int64_t at, const Vec<Sum>* sums)
              HWY_ATTR { store(average(at, sums), averages + at); });
  }

  const Box& box_;
  const Job& job_;
  int64_t count_;
  Scratch scratch_;
  TermRows rows_;
  RowWindows<int32_t, int32_t, Channels> windows_;
  Sum* sums_;
  typename Average::Width* widths_;
  int32_t* averages_;
  uint16_t* spare_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
