#include "render/sea/ripples.h"

#include <algorithm>
#include <complex>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "core/random.h"

namespace twinbit::detail::render {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kPaintedWaves = 160;
// Not a whole number, so that the octaves never repeat together.
constexpr double kOctaveRatio = 2.63;
constexpr double kShortestRipple = 0.11;
// The wind's slope in each octave, on a calm sea and a rough one. Cox and Munk's total for 7 m/s
// is about that of four rough octaves and the sea's own waves.
constexpr double kCalmSlope = 0.012, kRoughSlope = 0.08;
// A spectrum's drawn waves leave out its short end, which the wind's ripples fill up to here.
constexpr double kLongestWindRipple = 2.5, kLongestInWaveHeights = 2;

double wavelength_of(int octave) {
  return kShortestRipple * std::pow(kOctaveRatio, octave);
}

struct Slopes {
  std::array<double, kOctaves> variances{};
  double pinch_variance = 0;
  dvec2 drift{1e-9, 0};
};

Slopes slopes_of(const Sea& sea) {
  Slopes slopes;
  for (const Wave& wave : sea.waves()) {
    const double wavelength = wave.wavelength.value_or(1);
    const double steepest = wave.amplitude * kTurn / wavelength;
    const double variance = steepest * steepest / 2;
    const float octave =
        std::log2(float(wavelength / kShortestRipple)) / std::log2(float(kOctaveRatio));
    slopes.variances[std::clamp(int(std::lround(octave)), 0, kOctaves - 1)] += variance;
    slopes.pinch_variance += variance * wave.steepness * wave.steepness;
    const auto direction = float(glm::radians(wave.direction));
    slopes.drift += variance * dvec2(std::cos(direction), std::sin(direction));
  }
  return slopes;
}

}  // namespace

Array<uint16_t> ripple_picture() {
  constexpr int kSide = kRippleTexels;
  std::array<vec2, kSide> circle{};
  for (int step = 0; step < kSide; ++step)
    circle[step] = {std::sin(kTurn * step / kSide), std::cos(kTurn * step / kSide)};

  std::vector<vec4> sums(size_t{kSide} * kSide, vec4(0));
  Random random(1);
  const auto draw = [&] { return double(random.between(-1000, 1000)) / 1000; };
  for (int wave = 0; wave < kPaintedWaves; ++wave) {
    const double cycles = kRippleWaves * std::pow(kOctaveRatio, draw() / 2);
    const double angle = draw() + draw();
    const ivec2 rate(glm::round(cycles * dvec2(std::cos(angle), std::sin(angle))));
    const vec2 slope = glm::normalize(vec2(rate)) * std::sqrt(2.f / kPaintedWaves);
    const auto phase = uint(random.next());
    for (uint texel = 0; texel < sums.size(); ++texel) {
      const vec2 swing = circle[(phase + rate.x * texel + rate.y * (texel / kSide)) % kSide];
      sums[texel] += vec4(slope * swing.y, slope * swing.x);
    }
  }
  Array<uint16_t> picture({kSide, kSide, 4});
  for (int at = 0; at < picture.count(); ++at)
    picture.data()[at] = uint16_t(glm::packHalf2x16({sums[at / 4][at % 4], 0}));
  return picture;
}

void describe_ripples(const Sea& sea, dvec3 eye, double time, FrameRecord& frame) {
  const Slopes slopes = slopes_of(sea);
  const double height = sea.summary().significant_height;
  const double longest = std::max(kLongestWindRipple, kLongestInWaveHeights * height);
  const double wind = glm::mix(kCalmSlope, kRoughSlope, std::min(std::sqrt(height / 3), 1.));
  const std::array<double, 2>& current = sea.water().current;
  for (int index = 0; index < kOctaves; ++index) {
    const double wavelength = wavelength_of(index);
    const double angle = std::atan2(slopes.drift.y, slopes.drift.x) + 0.5 * std::sin(2.4 * index);
    const std::complex turn = std::polar(1 / (kRippleWaves * wavelength), angle);
    const std::complex place =
        std::complex(eye.x - current[0] * time, eye.z - current[1] * time) * std::conj(turn);
    const double phase = time * std::sqrt(kTurn * sea.water().gravity / wavelength);
    frame.octaves[index] = {
        .turn = {turn.real(), turn.imag()},
        .offset = glm::fract(dvec2(place.real(), place.imag())),
        .phase = {std::cos(phase), std::sin(phase)},
        .wavelength = float(wavelength),
        .wind_slope = float(wind * std::min(std::pow(longest / wavelength, 1.5), 1.)),
        .sea_slope = float(std::sqrt(slopes.variances[index]))};
  }
  frame.wave_height = float(std::max(height, 0.05));
  // White horses are rare under a metre, and on the top few crests in a hundred in a gale.
  frame.breaking = float(glm::mix(4.2, 1.3, std::min(std::sqrt(height / 5), 1.)));
  frame.usual_pinch = float(std::sqrt(slopes.pinch_variance) + 1e-4);
}

}  // namespace twinbit::detail::render
