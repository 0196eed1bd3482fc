// The arithmetic on single samples that the definitions are made of. CUDA compiles it too.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/portable.h"
#include "twinbit/shape.h"

namespace twinbit::detail {

/// Integer filter weights are in units of 2^-22.
inline constexpr int kWeightBits = 22;

inline constexpr uint32_t kLeastFloatBits = 0x1f800000;  // 2^-64
inline constexpr uint32_t kInfinityBits = 0x7f800000;
inline constexpr uint32_t kNanBits = 0x7fc00000;

/// Turns floats below 2^-64 into +0 and every NaN into one pattern. As weights are 0 or at least
/// 2^-32, sums of settled samples are never subnormal, so devices that flush those still agree.
template <class T>
TWINBIT_PORTABLE T settle(T sample) {
  if constexpr (std::is_floating_point_v<T>) {
    uint32_t bits = 0;
    std::memcpy(&bits, &sample, sizeof bits);
    const uint32_t magnitude = bits & 0x7fffffff;
    bits = magnitude < kLeastFloatBits ? 0 : magnitude > kInfinityBits ? kNanBits : bits;
    std::memcpy(&sample, &bits, sizeof bits);
  }
  return sample;
}

template <class T>
inline constexpr uint32_t kFullScale = std::is_unsigned_v<T> ? (1ull << 8 * sizeof(T)) - 1 : 1;

template <class T>
TWINBIT_PORTABLE T premultiply(T color, T alpha) {
  if constexpr (std::is_floating_point_v<T>) {
    return settle(color * alpha);
  } else {
    const uint32_t product = static_cast<uint32_t>(color) * static_cast<uint32_t>(alpha);
    return static_cast<T>((product + kFullScale<T> / 2) / kFullScale<T>);
  }
}

template <class T>
TWINBIT_PORTABLE T unpremultiply(T color, T alpha) {
  if (alpha == 0) return color;
  if constexpr (std::is_floating_point_v<T>) {
    return settle(color / alpha);
  } else {
    if (color >= alpha) return static_cast<T>(kFullScale<T>);
    return static_cast<T>(kFullScale<T> * static_cast<uint32_t>(color) /
                          static_cast<uint32_t>(alpha));
  }
}

/// A filter's weights for samples of type T.
template <class T>
using Weight = std::conditional_t<std::is_floating_point_v<T>, float, int32_t>;

/// One output of one pass of a filter. Floats must be added in the order of their taps.
template <class T>
struct WeightedSum {
  std::conditional_t<std::is_floating_point_v<T>, float, int64_t> total = 0;

  TWINBIT_PORTABLE void add(Weight<T> weight, T sample) {
    total += static_cast<decltype(total)>(weight) * sample;
  }

  TWINBIT_PORTABLE T result() const {
    if constexpr (std::is_floating_point_v<T>) {
      return settle(total);
    } else {
      constexpr int64_t kLeast = std::numeric_limits<T>::min();
      constexpr int64_t kMost = std::numeric_limits<T>::max();
      const int64_t rounded = (total + (1 << (kWeightBits - 1))) >> kWeightBits;
      return static_cast<T>(rounded < kLeast ? kLeast : rounded > kMost ? kMost : rounded);
    }
  }
};

/// How much red, green and blue count towards gray.
struct Luma {
  int32_t red, green, blue;  ///< In units of 2^-16.
  bool textbook;             ///< Tenths in their place: 3, 6 and 1.

  template <class T>
  TWINBIT_PORTABLE T of(T r, T g, T b) const {
    if constexpr (std::is_floating_point_v<T>) {
      return settle(real(red, 0.3f) * r + real(green, 0.6f) * g + real(blue, 0.1f) * b);
    } else {
      if (textbook) return static_cast<T>(r * 3 / 10 + g * 6 / 10 + b / 10);
      using Sum = std::conditional_t<std::is_signed_v<T>, int32_t, uint32_t>;
      return static_cast<T>((static_cast<Sum>(red) * r + static_cast<Sum>(green) * g +
                             static_cast<Sum>(blue) * b + 32768) >>
                            16);
    }
  }

  TWINBIT_PORTABLE float real(int32_t weight, float tenths) const {
    return textbook ? tenths : static_cast<float>(weight) * 0x1p-16f;
  }
};

inline constexpr int kFromLuma = -1;

/// In a change from `from` channels to `to`, the input channel that `channel` copies, or kFromLuma.
TWINBIT_PORTABLE constexpr int recolor_source(int from, int to, int channel) {
  if (to == 2 && channel == 1) return from - 1;
  if (from <= 2) return 0;
  return to == 3 ? channel : kFromLuma;
}

template <class T>
TWINBIT_PORTABLE T recolor(const T* pixel, int from, int to, int channel, const Luma& luma) {
  // Constant indices let a GPU keep the pixel in registers.
  switch (recolor_source(from, to, channel)) {
    case 0:
      return pixel[0];
    case 1:
      return pixel[1];
    case 2:
      return pixel[2];
    case 3:
      return pixel[3];
    default:
      return luma.of(pixel[0], pixel[1], pixel[2]);
  }
}

template <class T>
TWINBIT_PORTABLE float normalized(T sample, float mean, float deviation) {
  return settle((static_cast<float>(sample) / static_cast<float>(kFullScale<T>) - mean) /
                deviation);
}

/// Calls `visit` with a zero of the sample type, which is an integer type.
template <class Visit>
void with_integer_type(Type type, const Visit& visit) {
  if (type == Type::uint8) return visit(uint8_t{});
  return type == Type::uint16 ? visit(uint16_t{}) : visit(int16_t{});
}

/// Calls `visit` with a zero of the sample type.
template <class Visit>
void with_sample_type(Type type, const Visit& visit) {
  return type == Type::float32 ? visit(float{}) : with_integer_type(type, visit);
}

/// Calls `visit` with the number of channels, 1 to 4, as a constant.
template <class Visit>
void with_channels(int channels, const Visit& visit) {
  switch (channels) {
    case 1:
      return visit(std::integral_constant<int, 1>{});
    case 2:
      return visit(std::integral_constant<int, 2>{});
    case 3:
      return visit(std::integral_constant<int, 3>{});
    default:
      return visit(std::integral_constant<int, 4>{});
  }
}

}  // namespace twinbit::detail
