// A matrix times one vector, where both have adjacent terms. A tile would use one lane of each
// vector. Here integers are summed across lanes, as their order is free; rows of floats are
// transposed in registers, so that a lane is still one entry and takes its terms in order.
#if defined(TWINBIT_MATMUL_DOTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_DOTS_INL_H
#undef TWINBIT_MATMUL_DOTS_INL_H
#else
#define TWINBIT_MATMUL_DOTS_INL_H
#endif

#include "linalg/cpu/matmul/edges-inl.h"
#include "linalg/cpu/matmul/fused-inl.h"
#include "linalg/cpu/matmul/method.h"
#include "linalg/element_math.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Rows of floats that are summed side by side: enough to hide the latency of a multiply-add.
template <class T>
inline constexpr int kDotRows = 64 / sizeof(T);

/// Adds a cache line of terms to the sums of as many rows as there are lanes.
template <class T>
HWY_INLINE Vec<T> add_line_of_terms(const T* rows, int64_t row_step, const T* b, Vec<T> sums) {
  constexpr int kSide = kSquareSide<T>;
#pragma GCC unroll 4
  for (int part = 0; part < 4; ++part) {
    Vec<T> terms[kSide];
    load_transposed(rows + part * kSide, row_step, terms);
#pragma GCC unroll 4
    for (int term = 0; term < kSide; ++term)
      sums = fused(terms[term], splat(b[part * kSide + term]), sums);
  }
  for (int row = 0; row < kLanes<T>; ++row) prefetch(rows + row * row_step, 4 * kCacheLineBytes);
  return sums;
}

/// The last rows are done with some of those before them, which get the same sums again.
template <class T>
void float_dots(const MatmulJob& job) {
  constexpr int kRows = kDotRows<T>;
  constexpr int kChains = kRows / kLanes<T>;
  constexpr int kLineTerms = kCacheLineBytes / sizeof(T);
  const int64_t row_step = job.a.row_step;
  const T* b = job.b.at<const T>(0, 0, 0);
  for (int64_t next = 0; next < job.m; next += kRows) {
    const int64_t top = std::min(next, job.m - kRows);
    const T* a = job.a.at<const T>(0, top, 0);
    Vec<T> sums[kChains];
    for (Vec<T>& chain : sums) chain = splat<T>(0);
    int64_t term = 0;
    for (; term + kLineTerms <= job.k; term += kLineTerms) {
      for (int chain = 0; chain < kChains; ++chain) {
        sums[chain] = add_line_of_terms(a + chain * kLanes<T> * row_step + term, row_step, b + term,
                                        sums[chain]);
      }
    }
    T entries[kRows];
    for (int chain = 0; chain < kChains; ++chain) store(sums[chain], entries + chain * kLanes<T>);
    for (int row = 0; row < kRows; ++row) {
      for (int64_t last = term; last < job.k; ++last)
        entries[row] = std::fma(a[row * row_step + last], b[last], entries[row]);
      *job.c.at<T>(0, top + row, 0) = with_one_nan(entries[row]);
    }
  }
}

template <class T>
void integer_dots(const MatmulJob& job) {
  constexpr int kTerms = sizeof(T) == 1 ? kLanes<int16_t> : kLanes<int32_t>;
  constexpr int kLineTerms = kCacheLineBytes / sizeof(T);
  const T* b = job.b.at<const T>(0, 0, 0);
  for (int64_t row = 0; row < job.m; ++row) {
    const T* a = job.a.at<const T>(0, row, 0);
    Vec<int32_t> sums = splat(0);
    int64_t term = 0;
    for (; term + kLineTerms <= job.k; term += kLineTerms) {
      prefetch_far(a + term, 2 * kPrefetchBytes);
      for (int at = 0; at < kLineTerms; at += kTerms) {
        if constexpr (sizeof(T) == 1) {
          sums += multiply_pairs(load_widened<int16_t>(a + term + at),
                                 load_widened<int16_t>(b + term + at));
        } else {
          sums += load(a + term + at) * load(b + term + at);
        }
      }
    }
    // By halves: GCC ends a 512-bit sum with signed integers, which may not wrap.
    const hn::Half<Tag<uint32_t>> half;
    const Vec<uint32_t> lanes = bits_as<uint32_t>(sums);
    const auto folded = hn::Add(hn::LowerHalf(half, lanes), hn::UpperHalf(half, lanes));
    uint32_t sum = hn::GetLane(hn::SumOfLanes(half, folded));
    for (; term < job.k; ++term)
      sum += static_cast<uint32_t>(a[term]) * static_cast<uint32_t>(b[term]);
    *job.c.at<uint32_t>(0, row, 0) = sum;
  }
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
