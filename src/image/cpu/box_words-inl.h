// Box blur of 16-bit images, of bytes with alpha, and of volumes.
//
// It slides as the blur of bytes does, with 32-bit terms and sums in doubles, which hold them
// exactly. A volume's rows are first summed across planes, by a plane of sums that slides too.
#if defined(TWINBIT_BOX_WORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BOX_WORDS_INL_H
#undef TWINBIT_BOX_WORDS_INL_H
#else
#define TWINBIT_BOX_WORDS_INL_H
#endif

#include "image/cpu/row_windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

inline bool fits_word_box(const Box& box, Type type) {
  return box.largest_term(type) * box.x.span() * box.z.span() < 1u << 31 &&
         box.samples() < 1ull << 31;
}

/// The terms of a job's input rows: samples, times alpha, summed across the window's planes.
class TermRows {
 public:
  TermRows(Scratch& scratch, const Box& box, const Job& job)
      : box_(box),
        input_(job.input),
        count_(int64_t{box.x.size} * job.input.channels),
        rows_(box.y.needs(job.rows)),
        row_step_(round_up(count_, 16)),
        spare_(take_row<uint16_t>(scratch, count_)),
        words_(take_row<int32_t>(scratch, count_)),
        plane_sums_(scratch.take<int32_t>(box.z.radius > 0 ? rows_.size() * row_step_ : 0)) {}

  /// `is_first` unless the last call was for the plane before.
  void move_to(int plane, bool is_first) {
    plane_ = plane;
    if (box_.z.radius == 0) return;
    for (int64_t y = rows_.begin; y < rows_.end; ++y) {
      int32_t* sums = plane_sums_ + (y - rows_.begin) * row_step_;
      if (is_first) std::fill_n(sums, count_, 0);
      for (int z = is_first ? plane - box_.z.radius : plane + box_.z.radius;
           z <= plane + box_.z.radius; ++z) {
        if (box_.z.source(z) >= 0) add_words<1>(read(box_.z.source(z), y), sums);
      }
      const int leaving = is_first ? -1 : box_.z.source(plane - box_.z.radius - 1);
      if (leaving >= 0) add_words<-1>(read(leaving, y), sums);
    }
  }

  /// Adds row `y`, which may lie outside, to `terms`, or takes it from them.
  template <int Sign>
  void add(int y, int32_t* terms) {
    const int row = box_.y.source(y);
    if (row < 0) return;
    add_words<Sign>(
        box_.z.radius > 0 ? plane_sums_ + (row - rows_.begin) * row_step_ : read(plane_, row),
        terms);
  }

 private:
  HWY_NOINLINE const int32_t* read(int plane, int64_t y) {
    const void* samples = read_packed(input_, plane, y, {0, box_.x.size}, spare_);
    with_integer_type(input_.type, [&]<class T>(T) HWY_ATTR {
      widen_row(static_cast<const T*>(samples), words_, count_);
    });
    if (box_.weighted) {
      const AlphaLanes alpha(input_.channels);
      int32_t* words = words_;
      for (int64_t at = 0, count = count_; at < count; at += kWords) {
        const auto pixels = load(words + at);
        store(alpha.merge(pixels * alpha.spread(pixels), pixels), words + at);
      }
    }
    return words_;
  }

  template <int Sign>
  HWY_NOINLINE void add_words(const int32_t* row, int32_t* sums) const {
    const int64_t count = count_;
    int64_t at = 0;
    for (; at + kWords <= count; at += kWords) {
      store(Sign > 0 ? load(sums + at) + load(row + at) : load(sums + at) - load(row + at),
            sums + at);
    }
    for (; at < count; ++at) sums[at] += Sign * row[at];
  }

  const Box& box_;
  const Raster& input_;
  int64_t count_;
  Range rows_;
  int64_t row_step_;
  int plane_ = 0;
  uint16_t* spare_;
  int32_t* words_;
  int32_t* plane_sums_;
};

template <int Channels>
class WordBox {
  static constexpr int kDoubles = kLanes<double>;

 public:
  WordBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        count_(int64_t{box.x.size} * Channels),
        scratch_(queue),
        rows_(scratch_, box, job),
        windows_(scratch_, box.x),
        sums_(take_row<double>(scratch_, count_)),
        reciprocals_(take_row<double>(scratch_, count_)),
        averages_(take_row<int32_t>(scratch_, count_)),
        spare_(take_row<uint16_t>(scratch_, count_)) {
    std::fill_n(reciprocals_ + count_, kWords, 0);
    for (int64_t at = 0; at < count_; ++at)
      reciprocals_[at] = 1.0 / box.x.count(static_cast<int>(at / Channels));
  }

  void run() {
    const auto top = static_cast<int>(job_.rows.begin);
    for (auto plane = static_cast<int>(job_.planes.begin); plane < job_.planes.end; ++plane) {
      rows_.move_to(plane, plane == job_.planes.begin);
      std::fill_n(sums_, count_ + kRowSlackBytes, 0);
      for (int y = top - box_.y.radius; y < top + box_.y.radius; ++y) {
        if (box_.y.source(y) >= 0) slide(y, false);
      }
      for (int y = top; y < job_.rows.end; ++y) {
        slide(y + box_.y.radius, y > top);
        divide(1.0 / (static_cast<double>(box_.y.count(y)) * box_.z.count(plane)));
        void* to = begin_packed_write(job_.output, plane, y, {0, box_.x.size}, spare_);
        with_integer_type(job_.output.type, [&]<class T>(T) HWY_ATTR {
          narrow_row(averages_, static_cast<T*>(to), count_);
        });
        end_packed_write(job_.output, plane, y, {0, box_.x.size}, to);
      }
    }
  }

 private:
  HWY_NOINLINE void slide(int entering, bool one_leaves) {
    std::memset(windows_.terms(), 0, count_ * sizeof(int32_t));
    rows_.add<1>(entering, windows_.terms());
    if (one_leaves) rows_.add<-1>(entering - box_.y.span(), windows_.terms());
    double* sums = sums_;
    windows_.scan([&](int64_t at, const Vec<int32_t>(&changes)[4]) HWY_ATTR {
      const hn::Half<Tag<int32_t>> half;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        double* place = sums + at + i * kWords;
        store(load(place) + hn::PromoteTo(Tag<double>(), hn::LowerHalf(half, changes[i])), place);
        store(
            load(place + kDoubles) + hn::PromoteTo(Tag<double>(), hn::UpperHalf(half, changes[i])),
            place + kDoubles);
      }
    });
  }

  // Colours divide by the sum of alpha. The row's own factor is then taken out again.
  void weigh_by_alpha(double row_reciprocal) {
    for (int64_t at = 0; at < count_; at += Channels) {
      const double alpha = sums_[at + Channels - 1];
      std::fill_n(reciprocals_ + at, Channels - 1, alpha == 0 ? 0 : 1 / (alpha * row_reciprocal));
    }
  }

  // The nudge is above the product's rounding errors, and below half the least distance of a
  // quotient from a whole number, 1 / (2 * divisor). Adding 1.5 * 2^52 then rounds to a whole
  // number, and leaves it in the low bits.
  HWY_NOINLINE void divide(double row_reciprocal) {
    if (box_.weighted) weigh_by_alpha(row_reciprocal);
    const double nudge = job_.input.type == Type::uint8 ? 0x1p-42 : 0x1p-34;
    const auto offset = splat((box_.round_to_nearest ? 0 : -0.5) + nudge);
    const double* sums = sums_;
    const double* reciprocals = reciprocals_;
    int32_t* averages = averages_;
    const auto rounded = [&](int64_t at) HWY_ATTR {
      return bits_as<int32_t>(load(sums + at) * load(reciprocals + at) * splat(row_reciprocal) +
                              offset + splat(0x1.8p52));
    };
    for (int64_t at = 0, count = count_; at < count; at += kWords) {
      store(hn::ConcatEven(Tag<int32_t>(), rounded(at + kDoubles), rounded(at)), averages + at);
    }
  }

  const Box& box_;
  const Job& job_;
  int64_t count_;
  Scratch scratch_;
  TermRows rows_;
  RowWindows<int32_t, Channels> windows_;
  double* sums_;
  double* reciprocals_;
  int32_t* averages_;
  uint16_t* spare_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
