// Window sums along a row, in a time that does not depend on the radius.
//
// The sum at a pixel is the sum one pixel back, plus what enters and minus what leaves. That chain
// is serial. But the sum a whole number of vectors back will do as well, if what enters and leaves
// is first added up over the pixels between. Then no lane of a vector waits for another.
#if defined(TWINBIT_ROW_WINDOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_ROW_WINDOWS_INL_H
#undef TWINBIT_ROW_WINDOWS_INL_H
#else
#define TWINBIT_ROW_WINDOWS_INL_H
#endif

#include <algorithm>

#include "image/cpu/packed_rows.h"
#include "image/cpu/words-inl.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Turns a stream of vectors into sums over each lane and the lanes `Stride`, 2 * `Stride` and so
/// on before it, `Count` in all, by doubling.
template <class T, int Stride, int Count>
struct TrailingSums {
  Vec<T> before;
  TrailingSums<T, 2 * Stride, Count / 2> rest;

  HWY_INLINE TrailingSums() : before(splat<T>(0)) {}
  HWY_INLINE Vec<T> operator()(Vec<T> next) {
    const auto pairs = next + lanes_back<Stride>(before, next);
    before = next;
    return rest(pairs);
  }
};

template <class T, int Stride>
struct TrailingSums<T, Stride, 1> {
  HWY_INLINE Vec<T> operator()(Vec<T> next) const { return next; }
};

/// A row of terms, and their window sums, which may be twice as wide.
template <class Term, class Sum, int Channels>
class RowWindows {
  // How far back the chain reaches, in half vectors of sums.
  static constexpr int kHalvesBack = Channels == 3 ? 3 * sizeof(Sum) / sizeof(Term) : 2;

 public:
  /// The same in pixels.
  static constexpr int kLag = kHalvesBack * kLanes<Sum> / 2 / Channels;
  /// `scan` goes a vector of bytes at a time, which is this many vectors of sums.
  static constexpr int kVectors = sizeof(Sum);
  using Step = Vec<Sum>[kVectors];

  RowWindows(Scratch& scratch, const BoxAxis& axis)
      : count_(int64_t{axis.size} * Channels),
        radius_(axis.radius),
        copies_(axis.border == Border::replicate ? axis.radius : 0) {
    const int64_t margin = round_up((2 * radius_ + copies_ + 2) * Channels + kVectorBytes, 64);
    terms_ = scratch.take<Term>(count_ + 2 * margin);
    std::memset(terms_, 0, (count_ + 2 * margin) * sizeof(Term));
    terms_ += margin;
  }

  /// The row, for the caller to fill. Nothing but zeros may be written past its end.
  Term* terms() { return terms_; }

  /// Calls `take(at, sums)` with each step of window sums. The last may pass the row's end.
  template <class Take>
  HWY_INLINE void scan(const Take& take) {
    repeat_edges();
    Changes changes(terms_, radius_);
    Vec<Sum> behind[3] = {splat<Sum>(0), splat<Sum>(0), splat<Sum>(0)};
    HWY_ALIGN Term chunk[kChunk];
    const auto advance = [&](int64_t first, int64_t at, Step& sums) HWY_ATTR {
#pragma GCC unroll 4
      for (auto& next : sums) {
        if constexpr (kWidens) {
          next = load_widened<Sum>(chunk + (at - first));
        } else {
          next = changes.next(at);
        }
        next = next + (kHalvesBack == 3 ? hn::ConcatLowerUpper(Tag<Sum>(), behind[0], behind[1])
                                        : behind[kHalvesBack / 2 - 1]);
        behind[2] = behind[1];
        behind[1] = behind[0];
        behind[0] = next;
        at += kLanes<Sum>;
      }
    };
    const int64_t count = count_;
    for (int64_t first = -round_up((radius_ + copies_) * Channels, kVectorBytes); first < count;) {
      const int64_t end =
          std::min(first + (kWidens ? kChunk : count - first), first < 0 ? 0 : count);
      if constexpr (kWidens) changes.fill({first, end}, chunk);
      for (int64_t at = first; at < end; at += kVectorBytes) {
        Step sums;
        advance(first, at, sums);
        if (first >= 0) take(at, sums);
      }
      first = end;
    }
  }

 private:
  // Sums that widen take two loops over a chunk, as one loop would not fit the registers.
  static constexpr bool kWidens = sizeof(Sum) > sizeof(Term);
  static constexpr int kChunk = 1024;

  // What enters the windows less what leaves them, over the lag. It goes along the row in order.
  class Changes {
   public:
    HWY_INLINE Changes(const Term* terms, int64_t radius)
        : entering_(terms + radius * Channels), leaving_(terms - (radius + 1) * Channels) {}

    HWY_INLINE Vec<Term> next(int64_t at) {
      auto change = load(entering_ + at) - load(leaving_ + at);
      if constexpr (kLoaded == 2)
        change = change + (load(entering_ + at - Channels) - load(leaving_ + at - Channels));
      return over_lag_(change);
    }

    HWY_NOINLINE void fill(const Range& samples, Term* chunk) {
      Changes local = *this;
#pragma GCC unroll 2
      for (int64_t at = 0, end = round_up(samples.size(), kVectorBytes), first = samples.begin;
           at < end; at += kLanes<Term>) {
        store(local.next(first + at), chunk + at);
      }
      *this = local;
    }

   private:
    // The first doubling is by loads, which shares the work out between the processor's ports.
    static constexpr int kLoaded = kLag >= 4 ? 2 : 1;

    const Term* entering_;
    const Term* leaving_;
    TrailingSums<Term, kLoaded * Channels, kLag / kLoaded> over_lag_;
  };

  void repeat_edges() {
    if (copies_ == 0) return;
    Term first[Channels];
    Term last[Channels];
    std::memcpy(first, terms_, sizeof first);
    std::memcpy(last, terms_ + count_ - Channels, sizeof last);
    for (int64_t at = 0, end = copies_ * Channels; at < end; at += Channels) {
      std::memcpy(terms_ - end + at, first, sizeof first);
      std::memcpy(terms_ + count_ + at, last, sizeof last);
    }
  }

  int64_t count_;
  int64_t radius_;
  int64_t copies_;  // Of each edge pixel, beyond that edge.
  Term* terms_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
