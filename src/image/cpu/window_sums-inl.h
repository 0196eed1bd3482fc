// Sums by halves, for all windows at once. A level makes the sums of runs of one length from those
// of half that length, so each axis is a few additions of whole rows.
#if defined(TWINBIT_WINDOW_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_WINDOW_SUMS_INL_H
#undef TWINBIT_WINDOW_SUMS_INL_H
#else
#define TWINBIT_WINDOW_SUMS_INL_H
#endif

#include <array>
#include <bit>

#include "core/scratch.h"
#include "image/cpu/words-inl.h"
#include "image/float_box.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Rows are added in steps of a few vectors, so each has room for a step past its end.
inline constexpr int kStepVectors = 4;
inline constexpr int kSumStep = kStepVectors * kWords;

struct SumStep {
  HWY_INLINE explicit SumStep(const float* from) {
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i) vectors[i] = load(from + i * kWords);
  }

  HWY_INLINE void add(const SumStep& other) {
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i) vectors[i] = vectors[i] + other.vectors[i];
  }

  HWY_INLINE void add_copies(float copies, SumStep first, const SumStep& last) {
    first.add(last);
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i)
      vectors[i] = vectors[i] + splat(copies) * first.vectors[i];
  }

  HWY_INLINE void put(float* to) const {
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i) store(vectors[i], to + i * kWords);
  }

  Vec<float> vectors[kStepVectors];
};

/// A row whose sums are made as they are read: of one, two or three rows, added in this order.
struct SummedRow {
  HWY_INLINE SumStep at(int64_t offset) const {
    SumStep sums(first + offset);
    if (second != nullptr) sums.add(SumStep(second + offset));
    if (middle != nullptr) sums.add(SumStep(middle + offset));
    return sums;
  }

  const float* first;
  const float* second = nullptr;
  const float* middle = nullptr;
};

inline int levels_of(const BoxAxis& axis) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(reach_of(axis))));
}

/// The sums of `count` windows along a row. `terms` begin with the first window, and `runs` is
/// working room for as many.
HWY_INLINE SummedRow sum_along_row(const BoxAxis& axis, int channels, const float* terms,
                                   float* runs, int64_t count) {
  const int length = 2 * reach_of(axis) + 1;
  SummedRow sums{terms};
  for (int shift = levels_of(axis) - 1; shift >= 0; --shift) {
    const int run = length >> shift;
    if (sums.second != nullptr) {
      const int64_t halves = count + (length - run / 2) * channels;
      for (int64_t at = 0; at < halves; at += kSumStep) sums.at(at).put(runs + at);
      sums.first = runs;
    }
    sums.second = sums.first + (run - run / 2) * channels;
    sums.middle = run % 2 == 0 ? nullptr : terms + run / 2 * channels;
  }
  const float copies = copies_beyond(axis);
  if (copies == 0) return sums;
  for (int64_t at = 0; at < count; at += kSumStep) {
    SumStep step = sums.at(at);
    step.add_copies(copies, SumStep(terms + at), SumStep(terms + at + (length - 1) * channels));
    step.put(runs + at);
  }
  return {runs};
}

/// The sums of windows across rows that come one by one. Each level keeps, in a ring, the first
/// halves that wait for their second. Several `lines` of rows can go side by side.
class ColumnWindows {
 public:
  ColumnWindows(Scratch& scratch, const BoxAxis& axis, int64_t lines, int64_t row_step)
      : length_(2 * reach_of(axis) + 1),
        levels_(levels_of(axis)),
        copies_(copies_beyond(axis)),
        row_step_(row_step),
        slot_step_(lines * row_step) {
    for (int level = 0; level < std::max(levels_, 1); ++level) {
      slots_[level] = slots_of(axis, level);
      rings_[level] = scratch.take<float>(slots_[level] * slot_step_);
    }
  }

  /// How many rows it keeps for each line.
  static int64_t rows_kept(const BoxAxis& axis) {
    int64_t rows = 0;
    for (int level = 0; level < std::max(levels_of(axis), 1); ++level)
      rows += slots_of(axis, level);
    return rows;
  }

  /// Rows count from 0, and a new count may begin at any time.
  bool ends_window(int index) const { return index + 1 >= length_; }

  /// Takes in row `index`. If that ends a window, it calls `take(offset, sums)` for each step.
  template <class Take>
  HWY_NOINLINE void add(int index, int64_t line, SummedRow terms, int64_t count, Take take) const {
    std::array<Level, kMostLevels> levels;
    int ready = 0;
    for (; ready < levels_ && index + 1 >= run_of(ready); ++ready) {
      const int run = run_of(ready);
      float* const second = row(ready, index, line);
      levels[ready] = {ready == 0 ? row(0, index - (run - run / 2), line) : second, second,
                       run % 2 == 0 ? nullptr : row(0, index - run / 2, line)};
    }
    float* const unfinished = ends_window(index) ? nullptr : row(ready, index, line);
    const float copies = copies_;
    const float* oldest = copies == 0 ? nullptr : row(0, index + 1, line);
    for (int64_t at = 0; at < count; at += kSumStep) {
      SumStep sums = terms.at(at);
      for (const Level& level : std::span(levels).first(ready)) {
        const SumStep first(level.first + at);
        sums.put(level.second + at);
        sums.add(first);
        if (level.middle != nullptr) sums.add(SumStep(level.middle + at));
      }
      if (unfinished != nullptr) {
        sums.put(unfinished + at);
        continue;
      }
      if (oldest != nullptr) {
        const SumStep newest = terms.at(at);
        sums.add_copies(copies, length_ == 1 ? newest : SumStep(oldest + at), newest);
      }
      take(at, sums);
    }
  }

 private:
  static constexpr int kMostLevels = std::bit_width(unsigned{BlurOptions::kMaxRadius});

  struct Level {
    const float* first;
    float* second;  // Where it is kept. Above the terms, that is the place of the first.
    const float* middle;
  };

  // The first ring holds the terms, which are also the middles of all levels.
  static unsigned slots_of(const BoxAxis& axis, int level) {
    const int reach = reach_of(axis);
    if (level == 0) return 1 + (copies_beyond(axis) != 0 ? 2 * reach : std::max(reach, 2));
    const int run = (2 * reach + 1) >> (levels_of(axis) - 1 - level);
    return run - run / 2;
  }

  int run_of(int level) const { return length_ >> (levels_ - 1 - level); }

  float* row(int level, unsigned index, int64_t line) const {
    return rings_[level] + index % slots_[level] * slot_step_ + line * row_step_;
  }

  int length_;
  int levels_;
  float copies_;
  int64_t row_step_;
  int64_t slot_step_;
  std::array<unsigned, kMostLevels> slots_{};
  std::array<float*, kMostLevels> rings_{};
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
