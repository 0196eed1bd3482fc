// Shares are in 256ths, and the heights of outlines in 256ths of a pixel.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "noise.h"
#include "tour/samples.h"

namespace twinbit::cli {
namespace {

constexpr int kWidth = 1280;
constexpr int kHeight = 720;
constexpr int kShore = 480;
constexpr int kSunX = 850;
constexpr int kSunY = 290;
constexpr int kSunRadius = 58;

using Colour = std::array<int, 3>;

constexpr Colour kSun = {255, 248, 220};
constexpr Colour kSunlight = {255, 214, 140};
constexpr Colour kHaze = {244, 140, 116};
constexpr Colour kForest = {16, 22, 42};
constexpr Colour kDeepWater = {18, 48, 96};

Colour mix(const Colour& from, const Colour& to, int share) {
  share = std::clamp(share, 0, 256);
  Colour mixed;
  for (size_t channel = 0; channel < mixed.size(); ++channel) {
    mixed[channel] = (from[channel] * (256 - share) + to[channel] * share + 128) >> 8;
  }
  return mixed;
}

/// Straight lines between random bytes that lie `period` apart, times 256.
int jagged_line(int x, int period, int seed) {
  const int share = x % period * 256 / period;
  return noise_at(x / period, period, seed) * (256 - share) +
         noise_at(x / period + 1, period, seed) * share;
}

Colour sky_at(int x, int y) {
  constexpr std::array<Colour, 5> kBands = {
      {{14, 24, 72}, {58, 56, 130}, {186, 88, 140}, {252, 150, 96}, {255, 204, 120}}};
  const int place = y * 4 * 256 / kShore;
  Colour colour = mix(kBands[place / 256], kBands[place / 256 + 1], place % 256);
  const bool is_star = noise_at(x, y, 1) == 0 && noise_at(x, y, 2) < 70;
  if (is_star) colour = mix(colour, {255, 255, 255}, noise_at(x, y, 3) + 80 - 3 * y / 2);

  const int distance_squared = (x - kSunX) * (x - kSunX) + (y - kSunY) * (y - kSunY);
  colour = mix(colour, kSunlight, 256 * 9000 / (9000 + distance_squared));
  return mix(colour, kSun, (kSunRadius * kSunRadius - distance_squared) * 128 / kSunRadius);
}

/// The sky and the land above the shore, painted from back to front.
class Scenery {
 public:
  Scenery() {
    for (int y = 0; y < kShore; ++y) {
      for (int x = 0; x < kWidth; ++x) at(x, y) = sky_at(x, y);
    }
    add_ridge(395, 150, {150, 84, 138}, 11);
    add_ridge(440, 125, {98, 62, 122}, 5);
    add_ridge(470, 85, {54, 44, 94}, 23);
    for (int x = 0; x < kWidth; x += 5 + noise_at(x, 0, 4) / 32) {
      // The forest thins out towards the sun.
      const int tallest = 12 + std::abs(x - kSunX) / 7;
      add_pine(x, tallest / 2 + tallest * noise_at(x, 0, 5) / 512);
    }
  }

  Colour& at(int x, int y) { return pixels_[y * kWidth + x]; }

 private:
  void add_ridge(int foot, int height, const Colour& rock, int seed) {
    for (int x = 0; x < kWidth; ++x) {
      int rise = 0;
      for (int period = 256; period >= 4; period /= 2) {
        rise += jagged_line(x, period, seed) * period / 512;
      }
      const int top = foot * 256 - rise * height / 256;
      for (int y = top / 256; y < kShore; ++y) {
        const Colour misty = mix(rock, kHaze, std::min(110, y - (foot - height * 2 / 3)));
        at(x, y) = mix(at(x, y), misty, (y + 1) * 256 - top);
      }
    }
  }

  void add_pine(int trunk, int height) {
    const int tier = 3 + height / 12;
    for (int below_tip = 0; below_tip < height; ++below_tip) {
      const int half_width = 60 + below_tip * 42 + below_tip % tier * 64;
      const int reach = half_width / 256 + 1;
      for (int x = std::max(0, trunk - reach); x <= std::min(kWidth - 1, trunk + reach); ++x) {
        Colour& pixel = at(x, kShore - height + below_tip);
        pixel = mix(pixel, kForest, half_width + 128 - std::abs(x - trunk) * 256);
      }
    }
  }

  std::vector<Colour> pixels_ = std::vector<Colour>(size_t{kWidth} * kShore);
};

Colour lake_at(Scenery& scenery, int x, int y) {
  const int nearness = y - kShore;
  const int ripple = jagged_line(x + 7 * noise_at(y / 2), 24 + nearness / 4, y / 2) / 256 - 128;
  const int mirrored_x = std::clamp(x + ripple * (8 + nearness) / 700, 0, kWidth - 1);
  const int mirrored_y =
      std::clamp(kShore - 1 - nearness * 5 / 4 + ripple * nearness / 900, 0, kShore - 1);
  const Colour mirrored = scenery.at(mirrored_x, mirrored_y);
  const Colour water = mirrored == kSun ? mix(kHaze, kSunlight, 150 + ripple)
                                        : mix(mirrored, kDeepWater, 50 + nearness / 2);
  const int glitter = ripple - 20 - std::abs(x - kSunX) * 110 / (30 + nearness / 2);
  return mix(water, kSunlight, 3 * glitter);
}

}  // namespace

AnyArray landscape() {
  Scenery scenery;
  const AnyArray picture(Type::uint8, {kHeight, kWidth, 3});
  uint8_t* sample = View<uint8_t>(picture).data();
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      for (const int value : y < kShore ? scenery.at(x, y) : lake_at(scenery, x, y)) {
        *sample++ = static_cast<uint8_t>(value);
      }
    }
  }
  return picture;
}

}  // namespace twinbit::cli
