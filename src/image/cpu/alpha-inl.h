// Multiplying rows of pixels by their alpha, and dividing them again.
#if defined(TWINBIT_ALPHA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_ALPHA_INL_H
#undef TWINBIT_ALPHA_INL_H
#else
#define TWINBIT_ALPHA_INL_H
#endif

#include "image/cpu/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

// With t = product + 2^(n-1), (t + (t >> n)) >> n is the product over 2^n - 1, rounded.
template <int Bits, class V>
HWY_INLINE V scale_by_alpha(V colors, V alphas) {
  const V product = colors * alphas + hn::Set(hn::DFromV<V>(), 1 << (Bits - 1));
  return hn::ShiftRight<Bits>(product + hn::ShiftRight<Bits>(product));
}

HWY_NOINLINE inline void premultiply_row(const uint8_t* from, uint8_t* to, int64_t count,
                                         int channels) {
  const auto spread = channels == 2
                          ? byte_pattern([](int byte) { return byte % 2 == 0 ? byte | 1 : -1; })
                          : byte_pattern([](int byte) { return byte % 2 == 0 ? byte | 3 : -1; });
  // Alpha is an odd byte. Multiplied by 255, it stays as it is.
  const auto keep_alpha =
      bits_as<uint16_t>(splat<uint32_t>(channels == 2 ? 0x00ff00ff : 0x00ff0000));
  map_row<kVectorBytes>(from, to, count, [&](const uint8_t* straight, uint8_t* scaled) HWY_ATTR {
    const auto pairs = bits_as<uint16_t>(load(straight));
    const auto alphas = bits_as<uint16_t>(shuffle_bytes(pairs, spread));
    const auto even = scale_by_alpha<8>(pairs & splat<uint16_t>(0xff), alphas);
    const auto odd = scale_by_alpha<8>(hn::ShiftRight<8>(pairs), alphas | keep_alpha);
    store(bits_as<uint8_t>(even | hn::ShiftLeft<8>(odd)), scaled);
  });
}

/// In place, on a working row.
template <class T>
HWY_NOINLINE void premultiply_words(Word<T>* row, int64_t count, int channels) {
  const AlphaLanes alpha(channels);
  for (int64_t at = 0; at < count; at += kWords) {
    const auto pixels = load(row + at);
    const auto alphas = alpha.spread(pixels);
    if constexpr (std::is_same_v<T, float>) {
      store(alpha.merge(settle_lanes(pixels * alphas), pixels), row + at);
    } else {
      const auto scaled = scale_by_alpha<16>(bits_as<uint32_t>(pixels), bits_as<uint32_t>(alphas));
      store(alpha.merge(bits_as<int32_t>(scaled), pixels), row + at);
    }
  }
}

template <class T>
HWY_INLINE Vec<Word<T>> divide_by_alpha(Vec<Word<T>> pixels, const AlphaLanes& alpha) {
  const auto alphas = alpha.spread(pixels);
  const auto hidden = alphas == splat<Word<T>>(0);
  const auto divisors = hn::IfThenElse(hidden, splat<Word<T>>(kFullScale<T>), alphas);
  if constexpr (std::is_same_v<T, float>) {
    return alpha.merge(settle_lanes(pixels / divisors), pixels);
  } else {
    const auto colors = hn::Min(pixels, divisors);
    const auto full = splat<int32_t>(kFullScale<T>);
    // Bytes divide exactly. At 16 bits the estimate may be one off, which the remainder shows.
    auto quotients = truncate(to_float(colors) * to_float(full) / to_float(divisors));
    if constexpr (sizeof(T) == 2) {
      const auto rest = colors * full - quotients * divisors;
      quotients =
          quotients + hn::BroadcastSignBit(rest) - hn::BroadcastSignBit(divisors - splat(1) - rest);
    }
    return alpha.merge(quotients, pixels);
  }
}

/// In place.
template <class T>
HWY_NOINLINE void unpremultiply_row(T* row, int64_t count, int channels) {
  const AlphaLanes alpha(channels);
  map_row<kWords>(row, row, count, [&](const T* scaled, T* straight) HWY_ATTR {
    store_words<T>(divide_by_alpha<T>(load_words(scaled), alpha), straight);
  });
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
