// A multiply-add that rounds once, on every target. Where there is no instruction for it, the inner
// sum is rounded to odd, which keeps enough of what was lost for the last rounding to be right
// (Boldo and Melquiond's method).
#if defined(TWINBIT_MATMUL_FUSED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_FUSED_INL_H
#undef TWINBIT_MATMUL_FUSED_INL_H
#else
#define TWINBIT_MATMUL_FUSED_INL_H
#endif

#include <cmath>

#include "backends/cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_ARCH_ARM_A64

inline constexpr bool kHasFma = true;

template <class V>
HWY_INLINE V fused(V a, V b, V sum) {
  return hn::MulAdd(a, b, sum);
}

#else

inline constexpr bool kHasFma = false;

/// A value that is exactly `high + low`.
struct TwoDoubles {
  Vec<double> high;
  Vec<double> low;
};

HWY_INLINE TwoDoubles exact_sum(Vec<double> a, Vec<double> b) {
  const auto sum = a + b;
  const auto from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Halves of 26 bits, whose products are exact.
HWY_INLINE TwoDoubles halves_of(Vec<double> value) {
  const auto scaled = value * splat(0x1p27 + 1);
  const auto high = scaled - (scaled - value);
  return {high, value - high};
}

HWY_INLINE TwoDoubles exact_product(Vec<double> a, Vec<double> b) {
  const auto [a_high, a_low] = halves_of(a);
  const auto [b_high, b_low] = halves_of(b);
  const auto product = a * b;
  return {product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

/// An inexact sum becomes the odd one of its two neighbours. Infinities and NaNs stay.
HWY_INLINE Vec<double> sum_to_odd(Vec<double> a, Vec<double> b) {
  const auto [sum, error] = exact_sum(a, b);
  const auto is_inexact = hn::VecFromMask(Tag<double>(), hn::Abs(error) > splat(0.0));
  const auto one = hn::ShiftRight<63>(bits_as<uint64_t>(is_inexact));
  const auto overshot = hn::ShiftRight<63>(bits_as<uint64_t>(hn::Xor(sum, error))) & one;
  return bits_as<double>((bits_as<uint64_t>(sum) - overshot) | one);
}

/// A product of floats is exact as a double, whatever their size.
HWY_INLINE Vec<float> fused(Vec<float> a, Vec<float> b, Vec<float> sum) {
  Vec<double> left[2], right[2], sums[2];
  widen<double>(a, left);
  widen<double>(b, right);
  widen<double>(sum, sums);
  const hn::Half<Tag<float> > half;
  return hn::Combine(Tag<float>(), hn::DemoteTo(half, sum_to_odd(left[1] * right[1], sums[1])),
                     hn::DemoteTo(half, sum_to_odd(left[0] * right[0], sums[0])));
}

HWY_NOINLINE inline Vec<double> fused_by_lane(Vec<double> a, Vec<double> b, Vec<double> sum) {
  double left[kLanes<double>], right[kLanes<double>], sums[kLanes<double>];
  store(a, left);
  store(b, right);
  store(sum, sums);
  for (int lane = 0; lane < kLanes<double>; ++lane)
    sums[lane] = std::fma(left[lane], right[lane], sums[lane]);
  return load(sums);
}

/// The C library takes the rare cases: an overflow on the way, which shows in the result, and a
/// product so small that its low part could underflow.
HWY_INLINE Vec<double> fused(Vec<double> a, Vec<double> b, Vec<double> sum) {
  const auto zero = splat(0.0);
  const TwoDoubles product = exact_product(a, b);
  const TwoDoubles total = exact_sum(sum, product.high);
  // Adding +0 would lose the sign of a sum of -0, and subtracting it does not.
  const auto result = total.high - (zero - sum_to_odd(total.low, product.low));
  const auto is_exact =
      hn::Or(hn::Abs(product.high) > splat(0x1p-900), hn::Or(a == zero, b == zero));
  const auto is_finite = hn::Abs(result) < splat(HUGE_VAL);
  if (HWY_LIKELY(hn::AllTrue(Tag<double>(), hn::And(is_exact, is_finite)))) return result;
  return fused_by_lane(a, b, sum);
}

#endif

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
