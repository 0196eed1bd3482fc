// Window sums along a row, in a time that does not depend on the radius.
//
// The sum at a pixel is the sum one pixel back, plus what enters and minus what leaves. That chain
// is serial. But the sum a whole number of vectors back will do as well, if what enters and leaves
// is first added up over the pixels between. Then no lane waits for another, and none is shuffled.
#if defined(TWINBIT_ROW_WINDOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_ROW_WINDOWS_INL_H
#undef TWINBIT_ROW_WINDOWS_INL_H
#else
#define TWINBIT_ROW_WINDOWS_INL_H
#endif

#include <algorithm>
#include <numeric>

#include "image/cpu/packed_rows.h"
#include "image/cpu/words-inl.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// A row of terms, and their window sums in 32 bits.
template <class Term, int Channels>
class RowWindows {
 public:
  /// How many pixels back the chain reaches.
  static constexpr int kLag = kWords / std::gcd(Channels, kWords);
  /// `scan` goes this many samples at a time.
  static constexpr int kStep = 4 * kWords;

  RowWindows(Scratch& scratch, const BoxAxis& axis)
      : count_(int64_t{axis.size} * Channels),
        radius_(axis.radius),
        copies_(axis.border == Border::replicate ? axis.radius : 0),
        terms_(take_padded(scratch)),
        runs_(take_padded(scratch)) {}

  /// The row, for the caller to fill. Nothing but zeros may be written past its end.
  Term* terms() { return terms_; }

  /// Calls `take(at, sums)` with each four vectors of window sums. The last may pass the row's end.
  template <class Take>
  HWY_INLINE void scan(const Take& take) {
    repeat_edges();
    add_runs();
    const Term* entering = runs_ + (radius_ + 1 - kLag) * Channels;
    const Term* leaving = runs_ - (radius_ + kLag) * Channels;
    const int64_t count = count_;
    Vec<int32_t> behind[kBehind];
    for (auto& sums : behind) sums = splat(0);
    for (int64_t at = -round_up((radius_ + copies_) * Channels, kStep); at < count; at += kStep) {
      Vec<int32_t> sums[4];
      load_changes(entering + at, leaving + at, sums);
#pragma GCC unroll 4
      for (auto& next : sums) {
        next = next + behind[0];
#pragma GCC unroll 2
        for (int i = 0; i + 1 < kBehind; ++i) behind[i] = behind[i + 1];
        behind[kBehind - 1] = next;
      }
      if (at >= 0) take(at, sums);
    }
  }

 private:
  static constexpr int kBehind = kLag * Channels / kWords;
  // The pixels between are added in two stages: runs of these many, and then the runs.
  static constexpr int kRun = std::min(kLag, 4);

  Term* take_padded(Scratch& scratch) const {
    const int64_t margin = round_up((2 * radius_ + copies_ + 2 * kLag) * Channels + 2 * kStep, 64);
    Term* padded = scratch.take<Term>(count_ + 2 * margin);
    std::fill_n(padded, count_ + 2 * margin, 0);
    return padded + margin;
  }

  void repeat_edges() {
    for (int64_t copy = 1; copy <= copies_; ++copy) {
      std::memcpy(terms_ - copy * Channels, terms_, Channels * sizeof(Term));
      std::memcpy(terms_ + count_ + (copy - 1) * Channels, terms_ + count_ - Channels,
                  Channels * sizeof(Term));
    }
  }

  template <int Count, int Stride>
  static HWY_INLINE Vec<Term> sum_of(const Term* first) {
    auto sum = load(first);
#pragma GCC unroll 4
    for (int i = 1; i < Count; ++i) sum = sum + load(first + i * Stride);
    return sum;
  }

  HWY_NOINLINE void add_runs() {
    const Term* from = terms_;
    Term* to = runs_;
    const int64_t end = count_ + copies_ * Channels;
    for (int64_t at = -round_up((copies_ + kRun) * Channels, kLanes<Term>); at < end;
         at += kLanes<Term>) {
      store(sum_of<kRun, Channels>(from + at), to + at);
    }
  }

  static HWY_INLINE void load_changes(const Term* entering, const Term* leaving,
                                      Vec<int32_t> (&changes)[4]) {
    constexpr int kWordsPerTerm = kLanes<Term> / kWords;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i += kWordsPerTerm) {
      const auto change = sum_of<kLag / kRun, kRun * Channels>(entering + i * kWords) -
                          sum_of<kLag / kRun, kRun * Channels>(leaving + i * kWords);
      if constexpr (kWordsPerTerm == 1) {
        changes[i] = change;
      } else {
        const hn::Half<Tag<Term>> half;
        changes[i] = hn::PromoteTo(Tag<int32_t>(), hn::LowerHalf(half, change));
        changes[i + 1] = hn::PromoteTo(Tag<int32_t>(), hn::UpperHalf(half, change));
      }
    }
  }

  int64_t count_;
  int64_t radius_;
  int64_t copies_;  // Of each edge pixel, beyond that edge.
  Term* terms_;
  Term* runs_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
