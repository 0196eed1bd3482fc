// The textbook's B-spline enlargement, as a peer: for each output, 16 taps in floats.
#include <algorithm>
#include <array>
#include <cstdint>

namespace {

constexpr int kChannels = 3;

struct Taps {
  std::array<int, 4> sources;
  std::array<float, 4> weights;
};

Taps taps_for(int output, int from, int to) {
  const float centre =
      (static_cast<float>(output) + 0.5f) * static_cast<float>(from) / static_cast<float>(to) -
      0.5f;
  const int whole = static_cast<int>(centre + 1) - 1;
  const float t = centre - static_cast<float>(whole);
  const float u = 1 - t;
  Taps taps{{},
            {u * u * u / 6, (3 * t * t * t - 6 * t * t + 4) / 6,
             (3 * u * u * u - 6 * u * u + 4) / 6, t * t * t / 6}};
  for (int tap = 0; tap < 4; ++tap) taps.sources[tap] = std::clamp(whole - 1 + tap, 0, from - 1);
  return taps;
}

}  // namespace

extern "C" void plain_bspline(const uint8_t* rgb, int width, int height, uint8_t* result,
                              int result_width, int result_height) {
  for (int y = 0; y < result_height; ++y) {
    const Taps rows = taps_for(y, height, result_height);
    for (int x = 0; x < result_width; ++x) {
      const Taps columns = taps_for(x, width, result_width);
      std::array<float, kChannels> sums{};
      for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
          const uint8_t* pixel =
              rgb + (int64_t{rows.sources[row]} * width + columns.sources[column]) * kChannels;
          const float weight = rows.weights[row] * columns.weights[column];
          for (int channel = 0; channel < kChannels; ++channel)
            sums[channel] += weight * static_cast<float>(pixel[channel]);
        }
      }
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): the sums are never negative.
      for (const float sum : sums) *result++ = static_cast<uint8_t>(sum + 0.5f);
    }
  }
}
