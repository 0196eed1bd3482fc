#include "io/samples.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "core/float_mode.h"
#include "io/file_errors.h"

namespace twinbit::detail {
namespace {

template <class Word, class Swap>
void swap_words(std::span<std::byte> bytes, const Swap& swap) {
  for (size_t offset = 0; offset < bytes.size(); offset += sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, &bytes[offset], sizeof word);
    word = swap(word);
    std::memcpy(&bytes[offset], &word, sizeof word);
  }
}

template <class T>
void stretch(std::span<T> samples, uint32_t maximum) {
  constexpr uint32_t kFullScale = std::numeric_limits<T>::max();
  if (maximum == kFullScale) return;
  // In doubles and with ties to even, because that is how Pillow rounds.
  const StandardFloatMode rounding;
  std::vector<T> stretched(maximum + 1);
  for (uint32_t value = 0; value <= maximum; ++value) {
    stretched[value] =
        static_cast<T>(std::nearbyint(static_cast<double>(value) / maximum * kFullScale));
  }
  for (T& sample : samples) {
    if (sample > maximum) bad_file("a sample is {}, above the stated maximum {}", sample, maximum);
    sample = stretched[sample];
  }
}

}  // namespace

AnyArray new_picture(Type type, int64_t width, int64_t height, int channels) {
  return {type, channels == 1 ? Shape{height, width} : Shape{height, width, channels}};
}

AnyView with_channel_axis(const AnyView& picture) {
  return picture.rank() == 2 ? picture.add_axis(2) : picture;
}

AnyView packed_on_host(const AnyView& view) {
  if (view.device().is_host() && view.is_packed()) return view;
  return view.to(Device::cpu());
}

void swap_bytes(const AnyView& view) {
  const int64_t size = size_of(view.type());
  const std::span bytes = bytes_of(view);
  if (size == 2) swap_words<uint16_t>(bytes, [](uint16_t w) { return __builtin_bswap16(w); });
  if (size == 4) swap_words<uint32_t>(bytes, [](uint32_t w) { return __builtin_bswap32(w); });
  if (size == 8) swap_words<uint64_t>(bytes, [](uint64_t w) { return __builtin_bswap64(w); });
}

void stretch_to_full_scale(const AnyView& samples, uint32_t maximum) {
  if (samples.type() == Type::uint8) {
    stretch(samples_of<uint8_t>(samples), maximum);
  } else {
    stretch(samples_of<uint16_t>(samples), maximum);
  }
}

}  // namespace twinbit::detail
