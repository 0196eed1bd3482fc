// The few vector operations that Highway 1.0.3 lacks, or makes slower than x86 does. A "block" is
// 128 bits of a vector. Like Highway's own headers, this is included once for each target.
#if defined(TWINBIT_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_SIMD_INL_H
#undef TWINBIT_SIMD_INL_H
#else
#define TWINBIT_SIMD_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstring>

#undef TWINBIT_X86
#if HWY_TARGET == HWY_AVX3
#define TWINBIT_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define TWINBIT_X86(name) _mm256_##name
#elif HWY_TARGET == HWY_SSSE3
#define TWINBIT_X86(name) _mm_##name
#endif

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;

inline constexpr int kVectorBytes = sizeof(Vec<uint8_t>);
inline constexpr int kBlocks = kVectorBytes / 16;
template <class T>
inline constexpr int kLanes = kVectorBytes / sizeof(T);

template <class T>
HWY_INLINE Vec<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

template <class T>
HWY_INLINE Vec<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}

template <class T>
HWY_INLINE void store(Vec<T> vector, T* to) {
  hn::StoreU(vector, Tag<T>(), to);
}

/// Stores the first `count` lanes, or all if there are fewer.
template <class T>
HWY_INLINE void store_up_to(Vec<T> vector, T* to, int64_t count) {
  if (HWY_LIKELY(count >= kLanes<T>)) return store(vector, to);
  T lanes[kLanes<T>];
  store(vector, lanes);
  std::memcpy(to, lanes, count * sizeof(T));
}

/// How far ahead to fetch a stream, as the hardware stops at the end of each page.
inline constexpr int64_t kPrefetchBytes = 2048;

/// Asks for a cache line early. The address need not be valid.
HWY_INLINE void prefetch(const void* base, int64_t offset) {
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<uintptr_t>(base) + offset));
}

/// The same, but only into the second-level cache.
HWY_INLINE void prefetch_far(const void* base, int64_t offset) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(base) + offset), 0,
                     2);
}

template <class T, class V>
HWY_INLINE Vec<T> bits_as(V vector) {
  return hn::BitCast(Tag<T>(), vector);
}

/// A vector of `Wide` from as many narrower integers.
template <class Wide, class T>
HWY_INLINE Vec<Wide> load_widened(const T* from) {
  return hn::PromoteTo(Tag<Wide>(), hn::LoadU(hn::Rebind<T, Tag<Wide>>(), from));
}

/// The two halves of a vector, each as a vector of `Wide`.
template <class Wide, class V>
HWY_INLINE void widen(V vector, Vec<Wide>* halves) {
  const hn::Half<hn::DFromV<V>> half;
  halves[0] = hn::PromoteTo(Tag<Wide>(), hn::LowerHalf(half, vector));
  halves[1] = hn::PromoteTo(Tag<Wide>(), hn::UpperHalf(half, vector));
}

/// Block b comes from `rows[b * 4] + offset`.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D tag, const uint8_t* const* rows, ptrdiff_t offset) {
  if constexpr (sizeof(hn::Vec<D>) == 16) {
    return hn::LoadU(tag, rows[0] + offset);
  } else {
    const hn::Half<D> half;
    constexpr size_t kRowsInHalf = sizeof(hn::Vec<D>) / 8;
    return hn::Combine(tag, load_blocks(half, rows + kRowsInHalf, offset),
                       load_blocks(half, rows, offset));
  }
}

/// A pattern for `shuffle_bytes`, the same in each block. A negative source gives 0.
template <class SourceOf>
HWY_INLINE Vec<uint8_t> byte_pattern(const SourceOf& source_of) {
  HWY_ALIGN uint8_t pattern[16];
#pragma GCC unroll 16
  for (int index = 0; index < 16; ++index) {
    pattern[index] = source_of(index) < 0 ? 0x80 : static_cast<uint8_t>(source_of(index));
  }
  return hn::LoadDup128(Tag<uint8_t>(), pattern);
}

template <class V>
HWY_INLINE Vec<uint8_t> shuffle_bytes(V vector, Vec<uint8_t> pattern) {
  return hn::TableLookupBytesOr0(bits_as<uint8_t>(vector), pattern);
}

/// Of `before` and `next` laid end to end, the vector that begins `Blocks` blocks before `next`.
template <int Blocks, class V>
HWY_INLINE V blocks_back(V before, V next) {
  if constexpr (Blocks == 0) return next;
  if constexpr (Blocks == kBlocks) return before;
#if HWY_TARGET == HWY_AVX3
  return V{_mm512_alignr_epi64(next.raw, before.raw, (8 - 2 * Blocks) % 8)};
#else
  return hn::ConcatLowerUpper(hn::DFromV<V>(), next, before);
#endif
}

/// The same in lanes, fewer than a vector has.
template <int Lanes, class V>
HWY_INLINE V lanes_back(V before, V next) {
  constexpr int kBytes = Lanes * sizeof(hn::TFromV<V>);
  const V later = blocks_back<kBytes / 16>(before, next);
  if constexpr (kBytes % 16 == 0) {
    return later;
  } else {
    return hn::CombineShiftRightBytes<16 - kBytes % 16>(hn::DFromV<V>(), later,
                                                        blocks_back<kBytes / 16 + 1>(before, next));
  }
}

/// In each block, 32-bit word j of vector i changes places with word i of vector j.
HWY_INLINE void transpose_words(Vec<uint8_t> (&vectors)[4]) {
  const Tag<uint32_t> words;
  const Tag<uint64_t> pairs;
  Vec<uint64_t> low[2];
  Vec<uint64_t> high[2];
#pragma GCC unroll 2
  for (int half = 0; half < 2; ++half) {
    const auto first = bits_as<uint32_t>(vectors[2 * half]);
    const auto second = bits_as<uint32_t>(vectors[2 * half + 1]);
    low[half] = bits_as<uint64_t>(hn::InterleaveLower(words, first, second));
    high[half] = bits_as<uint64_t>(hn::InterleaveUpper(words, first, second));
  }
  vectors[0] = bits_as<uint8_t>(hn::InterleaveLower(pairs, low[0], low[1]));
  vectors[1] = bits_as<uint8_t>(hn::InterleaveUpper(pairs, low[0], low[1]));
  vectors[2] = bits_as<uint8_t>(hn::InterleaveLower(pairs, high[0], high[1]));
  vectors[3] = bits_as<uint8_t>(hn::InterleaveUpper(pairs, high[0], high[1]));
}

/// Each lane is a0 * b0 + a1 * b1, over the two signed 16-bit halves of that lane.
template <class A, class B>
HWY_INLINE Vec<int32_t> multiply_pairs(A a, B b) {
#ifdef TWINBIT_X86
  return Vec<int32_t>{TWINBIT_X86(madd_epi16)(a.raw, b.raw)};
#else
  Vec<int32_t> rest = splat(0);
  const auto part = hn::ReorderWidenMulAccumulate(Tag<int32_t>(), bits_as<int16_t>(a),
                                                  bits_as<int16_t>(b), splat(0), rest);
  return hn::RearrangeToOddPlusEven(part, rest);
#endif
}

/// Clamps to bytes. Each block gets that block's lanes of a, then of b, c and d.
HWY_INLINE Vec<uint8_t> pack_blocks(Vec<int32_t> a, Vec<int32_t> b, Vec<int32_t> c,
                                    Vec<int32_t> d) {
#ifdef TWINBIT_X86
  return Vec<uint8_t>{TWINBIT_X86(packus_epi16)(TWINBIT_X86(packs_epi32)(a.raw, b.raw),
                                                TWINBIT_X86(packs_epi32)(c.raw, d.raw))};
#else
  const hn::Half<Tag<uint8_t>> half;
  const hn::Half<decltype(half)> quarter;
  return hn::Combine(Tag<uint8_t>(),
                     hn::Combine(half, hn::DemoteTo(quarter, d), hn::DemoteTo(quarter, c)),
                     hn::Combine(half, hn::DemoteTo(quarter, b), hn::DemoteTo(quarter, a)));
#endif
}

/// Clamps to bytes: all the lanes of a, then of b, c and d.
HWY_INLINE Vec<uint8_t> pack_in_order(Vec<int32_t> a, Vec<int32_t> b, Vec<int32_t> c,
                                      Vec<int32_t> d) {
  const auto words = bits_as<int32_t>(pack_blocks(a, b, c, d));
  if constexpr (kBlocks == 1) return bits_as<uint8_t>(words);
  const auto lane = hn::Iota(Tag<int32_t>(), 0);
  constexpr int kShift = kBlocks / 2;  // The logarithm, for 2 or 4.
  const auto source = hn::ShiftLeft<2>(lane & splat(kBlocks - 1)) + hn::ShiftRight<kShift>(lane);
  return bits_as<uint8_t>(hn::TableLookupLanes(words, hn::IndicesFromVec(Tag<int32_t>(), source)));
}

/// For lanes from 0 to 255: those of a, then of b.
HWY_INLINE Vec<uint8_t> pack_in_order(Vec<int16_t> a, Vec<int16_t> b) {
#if HWY_TARGET == HWY_AVX2
  return Vec<uint8_t>{_mm256_permute4x64_epi64(_mm256_packus_epi16(a.raw, b.raw), 0xd8)};
#else
  return hn::ConcatEven(Tag<uint8_t>(), bits_as<uint8_t>(b), bits_as<uint8_t>(a));
#endif
}

/// Towards zero, for values that are known to fit.
HWY_INLINE Vec<int32_t> truncate(Vec<float> values) {
#ifdef TWINBIT_X86
  return Vec<int32_t>{TWINBIT_X86(cvttps_epi32)(values.raw)};
#else
  return hn::ConvertTo(Tag<int32_t>(), values);
#endif
}

HWY_INLINE Vec<float> to_float(Vec<int32_t> values) {
  return hn::ConvertTo(Tag<float>(), values);
}

/// Calls `step(from, to)` for each `Items` of a row's `count` items. An item is `FromSize` elements
/// going in and `ToSize` coming out. A last, partial step goes through the stack, so that nothing
/// past either row is touched.
template <int Items, int FromSize = 1, int ToSize = FromSize, class From, class To, class Step>
HWY_INLINE void map_row(const From* from, To* to, int64_t count, const Step& step) {
  for (; count >= Items; count -= Items, from += Items * FromSize, to += Items * ToSize)
    step(from, to);
  if (count == 0) return;
  From last_from[Items * FromSize] = {};
  To last_to[Items * ToSize];
  std::memcpy(last_from, from, count * FromSize * sizeof(From));
  step(last_from, last_to);
  std::memcpy(to, last_to, count * ToSize * sizeof(To));
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
