// The loads and stores of `matmul`. Those of a vector's first lanes touch no memory beyond them.
#if defined(TWINBIT_MATMUL_EDGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_EDGES_INL_H
#undef TWINBIT_MATMUL_EDGES_INL_H
#else
#define TWINBIT_MATMUL_EDGES_INL_H
#endif

#include "backends/cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// A vector of `Lane`, from elements that are as wide or narrower.
template <class Lane, class T>
HWY_INLINE Vec<Lane> load_as(const T* from) {
  if constexpr (std::is_same_v<Lane, T>) {
    return load(from);
  } else {
    return load_widened<Lane>(from);
  }
}

/// The same for `count` elements, from 1 to a whole vector. The other lanes are 0.
template <class Lane, class T>
HWY_INLINE Vec<Lane> load_first(const T* from, int64_t count) {
  constexpr bool kHasMasks = HWY_TARGET == HWY_AVX3 || (HWY_TARGET == HWY_AVX2 && sizeof(T) >= 4);
  const hn::Rebind<T, Tag<Lane>> tag;
  if constexpr (kHasMasks && std::is_same_v<Lane, T>) {
    return hn::MaskedLoad(hn::FirstN(tag, count), tag, from);
  } else if constexpr (kHasMasks) {
    return hn::PromoteTo(Tag<Lane>(), hn::MaskedLoad(hn::FirstN(tag, count), tag, from));
  } else {
    if (count == kLanes<Lane>) return load_as<Lane>(from);
    T lanes[kLanes<Lane>] = {};
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes<Lane> - 1; ++lane) {
      if (lane < count) std::memcpy(lanes + lane, from + lane, sizeof(T));
    }
    return load_as<Lane>(lanes);
  }
}

/// Stores by halves, except on AVX-512: AVX2's masked store is slow on AMD's processors.
template <class V, class T>
HWY_INLINE void store_first(V vector, T* to, int64_t count) {
  const hn::DFromV<V> tag;
  constexpr int kCount = hn::MaxLanes(hn::DFromV<V>());
  if constexpr (HWY_TARGET == HWY_AVX3) {
    hn::BlendedStore(vector, hn::FirstN(tag, count), tag, to);
  } else if (count == kCount) {
    hn::StoreU(vector, tag, to);
  } else if constexpr (kCount > 1) {
    const hn::Half<decltype(tag)> half;
    if (count <= kCount / 2) return store_first(hn::LowerHalf(half, vector), to, count);
    hn::StoreU(hn::LowerHalf(half, vector), half, to);
    store_first(hn::UpperHalf(half, vector), to + kCount / 2, count - kCount / 2);
  }
}

/// Block b comes from `first + b * step`.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_spaced_blocks(D tag, const T* first, int64_t step) {
  if constexpr (sizeof(hn::Vec<D>) == 16) {
    return hn::LoadU(tag, first);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_spaced_blocks(half, first + sizeof(hn::Vec<D>) / 32 * step, step),
                       load_spaced_blocks(half, first, step));
  }
}

template <class T>
inline constexpr int kSquareSide = 16 / sizeof(T);

/// Reads a block from each of as many rows as there are lanes. Vector i gets element i of each.
template <class T>
HWY_INLINE void load_transposed(const T* rows, int64_t row_step,
                                Vec<T> (&columns)[kSquareSide<T>]) {
  constexpr int kSide = kSquareSide<T>;
  const auto blocks_from = [&](int row) HWY_ATTR {
    return load_spaced_blocks(Tag<T>(), rows + row * row_step, kSide * row_step);
  };
  if constexpr (kSide == 2) {
    const Vec<T> upper = blocks_from(0);
    const Vec<T> lower = blocks_from(1);
    columns[0] = hn::InterleaveLower(Tag<T>(), upper, lower);
    columns[1] = hn::InterleaveUpper(Tag<T>(), upper, lower);
  } else {
    Vec<uint8_t> square[kSide];
    for (int row = 0; row < kSide; ++row) square[row] = bits_as<uint8_t>(blocks_from(row));
    transpose_words(square);
    for (int column = 0; column < kSide; ++column) columns[column] = bits_as<T>(square[column]);
  }
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
