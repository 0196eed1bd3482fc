// Puts kernels and packers together, for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "linalg/cpu/matmul/methods.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/dispatch.h"
#include "linalg/cpu/matmul/dots-inl.h"
#include "linalg/cpu/matmul/packing-inl.h"
#include "linalg/cpu/matmul/steps-inl.h"
#include "linalg/cpu/matmul/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

constexpr uint32_t kByteSigns = 0x80808080;

/// Ends each panel with what a row of zeros would give, which is the excess of every row.
template <class Step, class Element, int Terms>
void pack_with_excess(const OperandLines& b, const Panels& panels) {
  constexpr int kWidth = kLanes<int32_t>;
  Packer<Element, Terms>::to_panels(b, panels);
  const int64_t steps = divide_up(b.terms, Terms);
  const auto zeros = bits_as<int32_t>(splat(kByteSigns));
  for (int64_t column = 0; column < b.count; column += kWidth) {
    int32_t* words = static_cast<int32_t*>(panels.first) +
                     column / panels.width * panels.panel_words + column % panels.width;
    Vec<int32_t> excess = splat(0);
    for (int64_t step = 0; step < steps; ++step)
      excess += Step::add(zeros, load(words + step * panels.width), splat(0));
    store(excess, words + steps * panels.width);
  }
}

template <class Step, class Element, int Terms = 1>
Method method_of() {
  using Sum = typename Step::Sum;
  Method method = {.element_bytes = sizeof(Element),
                   .word_bytes = sizeof(typename Step::Word),
                   .sum_bytes = sizeof(Sum),
                   .word_terms = Terms,
                   .lanes = kLanes<Sum>,
                   .tile_rows = Step::kRows,
                   .tile_columns = Step::kVectors * kLanes<Sum>,
                   .multiply = multiply_tiles<Step>};
  if constexpr (std::is_floating_point_v<Sum>) {
    method.multiply_by_dots = float_dots<Sum>;
    method.least_dot_rows = kDotRows<Sum>;
  } else {
    method.multiply_by_dots = integer_dots<Element>;
  }
  if constexpr (std::is_same_v<typename Step::Word, Sum>) {
    using RowPacker = Packer<Element, Terms, Step::kHasExcess ? kByteSigns : 0>;
    method.pack_rows = RowPacker::to_rows;
    method.pack_row_panels = RowPacker::to_panels;
    method.pack_column_panels = Packer<Element, Terms>::to_panels;
  }
  if constexpr (Step::kHasExcess)
    method.pack_column_panels = pack_with_excess<Step, Element, Terms>;
  return method;
}

uint32_t magnitude_bits(const OperandLines& lines) {
  constexpr int kWidth = kLanes<int32_t>;
  Vec<int32_t> vector_bits = splat(0);
  uint32_t bits = 0;
  for (int64_t line = 0; line < lines.count; ++line) {
    const int32_t* from = static_cast<const int32_t*>(lines.first) + line * lines.line_step;
    int64_t term = 0;
    for (; lines.term_step == 1 && term + kWidth <= lines.terms; term += kWidth) {
      prefetch(from + term, kPrefetchBytes);
      const Vec<int32_t> values = load(from + term);
      vector_bits |= values ^ hn::ShiftRight<31>(values);
    }
    for (; term < lines.terms; ++term) {
      const int32_t value = from[term * lines.term_step];
      bits |= value ^ (value >> 31);
    }
  }
  int32_t lanes[kWidth];
  store(vector_bits, lanes);
  for (const int32_t lane : lanes) bits |= lane;
  return bits;
}

Methods find_methods() {
  Methods methods = {.float32 = method_of<FloatStep<float>, int32_t>(),
                     .float64 = method_of<FloatStep<double>, int64_t>(),
                     .int32 = method_of<WordStep, int32_t>(),
                     .int32_pairs = method_of<PairStep, int32_t, 2>(),
                     .int32_bytes = method_of<PairStep, int32_t, 2>(),
                     .int8 = method_of<ByteStep, int8_t>(),
                     .int8_packed = method_of<PairStep, int8_t, 2>(),
                     .prefers_limbs = HWY_TARGET == HWY_SSSE3,  // It has no 32-bit multiply.
                     .magnitude_bits = magnitude_bits};
#if HWY_TARGET == HWY_AVX3
  if (__builtin_cpu_supports("avx512vnni")) {
    methods.int32_pairs = method_of<VnniPairStep, int32_t, 2>();
    methods.int32_bytes = method_of<VnniQuadStep, int32_t, 4>();
    methods.int8_packed = method_of<VnniQuadStep, int8_t, 4>();
    methods.prefers_limbs = true;
  }
#endif
  return methods;
}

}  // namespace

const Methods& target_methods() {
  static const Methods methods = find_methods();
  return methods;
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(target_methods);

const Methods& methods_for(const Queue& queue) {
  return TWINBIT_FOR_TARGET(target_methods, queue)();
}

}  // namespace twinbit::detail
#endif
