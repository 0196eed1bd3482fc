// Samples as 32-bit lanes, which is how the CPU paths work on 16-bit and float images.
#if defined(TWINBIT_WORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_WORDS_INL_H
#undef TWINBIT_WORDS_INL_H
#else
#define TWINBIT_WORDS_INL_H
#endif

#include "backends/cpu/simd-inl.h"
#include "image/sample_math.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

template <class T>
using Word = Weight<T>;
inline constexpr int kWords = kLanes<int32_t>;

HWY_INLINE Vec<float> settle_lanes(Vec<float> samples) {
  const auto bits = bits_as<int32_t>(samples);
  const auto magnitude = bits & splat(0x7fffffff);
  const auto large = hn::IfThenZeroElse(magnitude < splat<int32_t>(kLeastFloatBits), bits);
  return bits_as<float>(
      hn::IfThenElse(magnitude > splat<int32_t>(kInfinityBits), splat<int32_t>(kNanBits), large));
}

/// Floats come settled.
template <class T>
HWY_INLINE Vec<Word<T>> load_words(const T* from) {
  if constexpr (std::is_same_v<T, float>) {
    return settle_lanes(load(from));
  } else {
    return load_widened<int32_t>(from);
  }
}

/// The lanes are within T's range.
template <class T>
HWY_INLINE void store_words(Vec<Word<T>> words, T* to) {
  if constexpr (std::is_same_v<T, float>) {
    store(words, to);
  } else {
    const hn::Rebind<T, Tag<int32_t>> narrow;
    hn::StoreU(hn::DemoteTo(narrow, words), narrow, to);
  }
}

template <class T>
HWY_NOINLINE void widen_row(const T* from, Word<T>* to, int64_t count) {
  map_row<kWords>(from, to, count, [](const T* samples, Word<T>* words) HWY_ATTR {
    store(load_words(samples), words);
  });
}

/// For whole vectors of interleaved pixels with 2 or 4 channels.
class AlphaLanes {
 public:
  explicit AlphaLanes(int channels)
      : spread_(channels == 2 ? byte_pattern([](int byte) { return byte | 4; })
                              : byte_pattern([](int byte) { return byte | 12; })),
        is_alpha_(hn::VecFromMask(
            Tag<int32_t>(), (hn::Iota(Tag<int32_t>(), 1) & splat(channels - 1)) == splat(0))) {}

  /// Each pixel's alpha, in all of that pixel's lanes.
  template <class V>
  V spread(V pixels) const {
    return hn::BitCast(hn::DFromV<V>(), shuffle_bytes(pixels, spread_));
  }

  template <class V>
  V merge(V colors, V alphas) const {
    return hn::IfVecThenElse(hn::BitCast(hn::DFromV<V>(), is_alpha_), alphas, colors);
  }

 private:
  Vec<uint8_t> spread_;
  Vec<int32_t> is_alpha_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
