// The arithmetic of one step, for each kind of word. None of the integer instructions saturates.
#if defined(TWINBIT_MATMUL_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_STEPS_INL_H
#undef TWINBIT_MATMUL_STEPS_INL_H
#else
#define TWINBIT_MATMUL_STEPS_INL_H
#endif

#include "backends/cpu/simd-inl.h"
#include "linalg/cpu/matmul/fused-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

template <class WordType, class SumType = WordType>
struct BasicStep {
  using Word = WordType;
  using Sum = SumType;

  // A tile's sums, a step of b and a word of a all stay in registers, of which there are 32 or 16.
  static constexpr bool kHasManyRegisters = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64;
  static constexpr int kRows = kHasManyRegisters ? 8 : HWY_TARGET == HWY_AVX2 ? 6 : 4;
  static constexpr int kVectors = kHasManyRegisters ? 3 : 2;
  /// Whether large products rest on it, so that it is worth prefetching for.
  static constexpr bool kIsTuned = true;
  /// Whether b's panel ends with a step that is to be subtracted from each row of sums.
  static constexpr bool kHasExcess = false;

  static HWY_INLINE Vec<Sum> spread(Word a) { return splat<Sum>(a); }
};

template <class T>
struct FloatStep : BasicStep<T> {
  static constexpr int kRows = kHasFma ? BasicStep<T>::kRows : 2;
  static constexpr bool kIsTuned = kHasFma;

  static HWY_INLINE Vec<T> add(Vec<T> a, Vec<T> b, Vec<T> sum) { return fused(a, b, sum); }
};

/// Keeps GCC from regrouping the sums of an unrolled loop, for which it lacks the registers.
HWY_INLINE Vec<int32_t> in_order(Vec<int32_t> sum) {
#ifdef TWINBIT_X86
  asm("" : "+v"(sum.raw));
#endif
  return sum;
}

struct WordStep : BasicStep<int32_t> {
  static HWY_INLINE Vec<Sum> add(Vec<Sum> a, Vec<Sum> b, Vec<Sum> sum) {
    return in_order(sum + a * b);
  }
};

struct PairStep : BasicStep<int32_t> {
  static HWY_INLINE Vec<Sum> add(Vec<Sum> a, Vec<Sum> b, Vec<Sum> sum) {
    return in_order(sum + multiply_pairs(a, b));
  }
};

/// Unpacked int8. The upper half of a's word is 0, which cancels the extended sign of b's.
struct ByteStep : BasicStep<int8_t, int32_t> {
  static constexpr int kRows = 4;
  static constexpr bool kIsTuned = false;

  static HWY_INLINE Vec<Sum> spread(Word a) { return splat<Sum>(a & 0xffff); }
  static HWY_INLINE Vec<Sum> add(Vec<Sum> a, Vec<Sum> b, Vec<Sum> sum) {
    return PairStep::add(a, b, sum);
  }
};

#if HWY_TARGET == HWY_AVX3

// VNNI is beyond this target, so its two instructions are given to the assembler directly.

struct VnniPairStep : BasicStep<int32_t> {
  static HWY_INLINE Vec<Sum> add(Vec<Sum> a, Vec<Sum> b, Vec<Sum> sum) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  }
};

/// The instruction takes a's bytes as unsigned. So they are packed with 128 added, and each sum has
/// an excess of 128 times the total of b's column.
struct VnniQuadStep : BasicStep<int32_t> {
  static constexpr bool kHasExcess = true;

  static HWY_INLINE Vec<Sum> add(Vec<Sum> a, Vec<Sum> b, Vec<Sum> sum) {
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  }
};

#endif

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
