// Small steps on samples that several formats share. Views are packed and in host memory.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "twinbit/array.h"

namespace twinbit::detail {

static_assert(std::endian::native == std::endian::little,
              "the readers and writers swap bytes for a little-endian processor");

/// An uncleared picture: (H, W) for one channel, and otherwise (H, W, C).
AnyArray new_picture(Type type, int64_t width, int64_t height, int channels);
/// A picture as (H, W, C), even if it has one channel.
AnyView with_channel_axis(const AnyView& picture);

/// Any view, packed and in host memory. It is copied only if it must be.
AnyView packed_on_host(const AnyView& view);

template <class T>
std::span<T> samples_of(const AnyView& view) {
  return View<T>(view).elements();
}

inline std::span<std::byte> bytes_of(const AnyView& view) {
  return {static_cast<std::byte*>(view.address()), static_cast<size_t>(view.bytes())};
}

/// Reverses the bytes of each element, in place.
void swap_bytes(const AnyView& view);

/// Sample `index` of a row of `bits`-bit samples, 1 to 16, packed most significant bit first.
inline uint32_t packed_sample(const uint8_t* row, int64_t index, int bits) {
  const int64_t end = (index + 1) * bits;
  uint32_t window = 0;
  for (int64_t byte = index * bits / 8; byte * 8 < end; ++byte) window = window << 8 | row[byte];
  return window >> (-end & 7) & ((1u << bits) - 1);
}

/// Stretches uint8 or uint16 samples from [0, maximum] to their type's whole range, in place.
/// Throws if one is above `maximum`.
void stretch_to_full_scale(const AnyView& samples, uint32_t maximum);

using Color = std::array<uint8_t, 3>;

}  // namespace twinbit::detail
