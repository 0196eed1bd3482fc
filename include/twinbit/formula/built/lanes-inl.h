// The operations of scalars.h on Highway's vectors, for printed code. Like Highway's own headers,
// this is included once for each target.
#if defined(TWINBIT_FORMULA_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_FORMULA_LANES_INL_H
#undef TWINBIT_FORMULA_LANES_INL_H
#else
#define TWINBIT_FORMULA_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "twinbit/formula/built/scalars.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::formula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<int32_t>;
using WordTag = hn::ScalableTag<uint32_t>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Truths = hn::Mask<IntTag>;

inline constexpr int kLanes = sizeof(Ints) / sizeof(int32_t);

// Highway's Iota fills memory a lane at a time, and the load that follows stalls.
alignas(64) inline constexpr int32_t kLaneNumbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                       8, 9, 10, 11, 12, 13, 14, 15};
static_assert(sizeof(Ints) <= sizeof kLaneNumbers);

constexpr int vectors_for(int threads) {
  return (threads + kLanes - 1) / kLanes;
}

// clang-format off
HWY_INLINE Floats splat(float a) { return hn::Set(FloatTag(), a); }
HWY_INLINE Ints splat(int32_t a) { return hn::Set(IntTag(), a); }
HWY_INLINE Truths splat(bool a) { return hn::MaskFromVec(splat(a ? -1 : 0)); }
HWY_INLINE Ints run_from(int32_t first) { return hn::Add(splat(first), hn::Load(IntTag(), kLaneNumbers)); }
HWY_INLINE Truths first_lanes(int count) { return hn::FirstN(IntTag(), count < kLanes ? count : kLanes); }
HWY_INLINE bool any(Truths a) { return !hn::AllFalse(IntTag(), a); }
HWY_INLINE hn::Vec<WordTag> words_of(Ints a) { return hn::BitCast(WordTag(), a); }
template <class Vector>
HWY_INLINE Ints ints_of(Vector a) { return hn::BitCast(IntTag(), a); }

HWY_INLINE Truths both(Truths a, Truths b) { return hn::And(a, b); }
HWY_INLINE Truths either(Truths a, Truths b) { return hn::Or(a, b); }
HWY_INLINE Truths opposite(Truths a) { return hn::Not(a); }
HWY_INLINE Floats choose(Truths condition, Floats a, Floats b) { return hn::IfThenElse(hn::RebindMask(FloatTag(), condition), a, b); }
HWY_INLINE Ints choose(Truths condition, Ints a, Ints b) { return hn::IfThenElse(condition, a, b); }
HWY_INLINE Truths choose(Truths condition, Truths a, Truths b) { return hn::Or(hn::And(condition, a), hn::AndNot(condition, b)); }

HWY_INLINE Floats add(Floats a, Floats b) { return hn::Add(a, b); }
HWY_INLINE Floats subtract(Floats a, Floats b) { return hn::Sub(a, b); }
HWY_INLINE Floats multiply(Floats a, Floats b) { return hn::Mul(a, b); }
HWY_INLINE Floats divide(Floats a, Floats b) { return hn::Div(a, b); }
/// Only where HWY_NATIVE_FMA.
HWY_INLINE Floats fma(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a); }
HWY_INLINE Floats negate(Floats a) { return hn::Neg(a); }
HWY_INLINE Floats absolute(Floats a) { return hn::Abs(a); }
HWY_INLINE Floats minimum(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats maximum(Floats a, Floats b) { return hn::Max(a, b); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a); }
HWY_INLINE Floats round(Floats a) { return hn::Round(a); }
HWY_INLINE Truths less(Floats a, Floats b) { return hn::RebindMask(IntTag(), hn::Lt(a, b)); }
HWY_INLINE Truths less_equal(Floats a, Floats b) { return hn::RebindMask(IntTag(), hn::Le(a, b)); }
HWY_INLINE Truths equal(Floats a, Floats b) { return hn::RebindMask(IntTag(), hn::Eq(a, b)); }
HWY_INLINE Floats select_float(Truths condition, Floats a, Floats b) { return choose(condition, a, b); }

// Through unsigned lanes, as compilers take signed vectors not to wrap.
HWY_INLINE Ints add_int(Ints a, Ints b) { return ints_of(hn::Add(words_of(a), words_of(b))); }
HWY_INLINE Ints subtract_int(Ints a, Ints b) { return ints_of(hn::Sub(words_of(a), words_of(b))); }
HWY_INLINE Ints multiply_int(Ints a, Ints b) { return ints_of(hn::Mul(words_of(a), words_of(b))); }
HWY_INLINE Ints minimum_int(Ints a, Ints b) { return hn::Min(a, b); }
HWY_INLINE Ints maximum_int(Ints a, Ints b) { return hn::Max(a, b); }
HWY_INLINE Ints bit_and(Ints a, Ints b) { return hn::And(a, b); }
HWY_INLINE Ints bit_or(Ints a, Ints b) { return hn::Or(a, b); }
HWY_INLINE Ints bit_xor(Ints a, Ints b) { return hn::Xor(a, b); }
HWY_INLINE Ints shift_left(Ints a, int32_t b) { return ints_of(hn::ShiftLeftSame(words_of(a), b & 31)); }
HWY_INLINE Ints shift_right(Ints a, int32_t b) { return hn::ShiftRightSame(a, b & 31); }
HWY_INLINE Ints shift_right_unsigned(Ints a, int32_t b) { return ints_of(hn::ShiftRightSame(words_of(a), b & 31)); }
HWY_INLINE Ints shift_left(Ints a, Ints b) { return ints_of(hn::Shl(words_of(a), words_of(bit_and(b, splat(31))))); }
HWY_INLINE Ints shift_right(Ints a, Ints b) { return hn::Shr(a, bit_and(b, splat(31))); }
HWY_INLINE Ints shift_right_unsigned(Ints a, Ints b) { return ints_of(hn::Shr(words_of(a), words_of(bit_and(b, splat(31))))); }
HWY_INLINE Truths less_int(Ints a, Ints b) { return hn::Lt(a, b); }
HWY_INLINE Truths less_unsigned(Ints a, Ints b) { return hn::RebindMask(IntTag(), hn::Lt(words_of(a), words_of(b))); }
HWY_INLINE Truths equal_int(Ints a, Ints b) { return hn::Eq(a, b); }
HWY_INLINE Ints select_int(Truths condition, Ints a, Ints b) { return choose(condition, a, b); }

HWY_INLINE Floats float_of_bits(Ints a) { return hn::BitCast(FloatTag(), a); }
HWY_INLINE Ints bits_of_float(Floats a) { return ints_of(a); }
HWY_INLINE Ints snap(Ints a) { return hn::IfThenElseZero(hn::Gt(bit_and(a, splat(INT32_MAX)), splat(scalar::kLeastKept - 1)), a); }
HWY_INLINE Floats snap_to_float(Ints a) { return float_of_bits(snap(a)); }
HWY_INLINE Ints snap_to_bits(Floats a) { return snap(ints_of(a)); }
HWY_INLINE Floats float_of_int(Ints a) { return hn::ConvertTo(FloatTag(), a); }
HWY_INLINE Ints int_of_float(Floats a) { return hn::ConvertTo(IntTag(), a); }
HWY_INLINE Ints truncate(Floats a) { return int_of_float(a); }
// clang-format on

HWY_INLINE Ints multiply_high(Ints a, Ints b) {
  const auto even = hn::MulEven(words_of(a), words_of(b));
  const auto odd = hn::MulEven(hn::DupOdd(words_of(a)), hn::DupOdd(words_of(b)));
  return hn::OddEven(ints_of(odd), hn::DupOdd(ints_of(even)));
}

/// A vector's lanes, one at a time.
struct Spilled {
  HWY_INLINE explicit Spilled(Ints vector) { hn::Store(vector, IntTag(), lanes); }
  HWY_INLINE Ints vector() const { return hn::Load(IntTag(), lanes); }

  alignas(sizeof(Ints)) int32_t lanes[kLanes];
};

// No target divides integers.
HWY_INLINE Ints quotient(Ints a, Ints b) {
  Spilled result(a);
  const Spilled divisors(b);
  for (int lane = 0; lane < kLanes; ++lane) {
    result.lanes[lane] = scalar::quotient(result.lanes[lane], divisors.lanes[lane]);
  }
  return result.vector();
}

// The reciprocal, rounded down, gives a quotient that is at most 1 too small. Working it out is
// moved out of the loops wherever the divisor can be.
HWY_INLINE Ints quotient(Ints a, int32_t b) {
  const Ints estimate = multiply_high(a, splat(scalar::quotient(-1, b)));
  const Ints remainder = subtract_int(a, multiply_int(estimate, splat(b)));
  return choose(less_unsigned(remainder, splat(b)), estimate, add_int(estimate, splat(1)));
}

}  // namespace twinbit::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
