// Sunlight scattered once by air and haze over a round Earth, with a plain guess at the rest. The
// coefficients are those of Bruneton and Neyret, "Precomputed Atmospheric Scattering" (2008).
#include "render/sky/atmosphere.h"

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "core/fail.h"

namespace twinbit::detail::render {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
// Lengths are in kilometres.
constexpr float kPlanet = 6360, kAirTop = 60, kEyeHeight = 0.05f;
constexpr float kAirScale = 8, kHazeScale = 1.2f;
const vec3 kAir(5.8e-3f, 13.5e-3f, 33.1e-3f);
const vec3 kOzone(0.65e-3f, 1.88e-3f, 0.085e-3f);
constexpr float kHazeForward = 0.72f;
// Koschmieder's law: -ln 0.02.
constexpr double kVisibilityDepth = 3.912;
constexpr int kRows = 48, kColumns = 48, kSteps = 20;

float luminance(vec3 color) {
  return glm::dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}

struct Air {
  vec3 to_sun;
  float haze;

  vec3 extinction(float height) const {
    return kAir * std::exp(-height / kAirScale) + 1.1f * haze * std::exp(-height / kHazeScale) +
           kOzone * std::max(0.f, 1 - std::abs(height - 25) / 15);
  }

  /// Calls `visit` with the middle and the length of each step, which grow on the way to space.
  template <class Visit>
  static void march(vec3 from, vec3 direction, int steps, const Visit& visit) {
    const float along = glm::dot(from, direction);
    const float top = kPlanet + kAirTop, radius = glm::length(from);
    const float whole = std::sqrt(along * along + (top - radius) * (top + radius)) - along;
    for (int step = 0; step < steps; ++step) {
      const float begin = whole * float(step * step) / float(steps * steps);
      const float length = whole * float(2 * step + 1) / float(steps * steps);
      visit(from + direction * (begin + length / 2), length);
    }
  }

  vec3 sunlight_at(vec3 place) const {
    vec3 depth(0);
    march(place, to_sun, 8, [&](vec3 point, float length) {
      depth += extinction(std::max(glm::length(point) - kPlanet, 0.f)) * length;
    });
    return glm::exp(-depth);
  }

  vec3 radiance(vec3 direction) const {
    const float cosine = glm::dot(direction, to_sun);
    const float air_phase = 3 / (16 * kPi) * (1 + cosine * cosine);
    const float haze_phase =
        (1 - kHazeForward * kHazeForward) / (4 * kPi) /
        std::pow(1 + kHazeForward * kHazeForward - 2 * kHazeForward * cosine, 1.5f);
    // Light that was scattered before comes from all sides, and is blue.
    const vec3 again = vec3(0.024f, 0.040f, 0.070f) * std::sqrt(0.02f + to_sun.y);
    vec3 sum(0), left(1);
    march({0, kPlanet + kEyeHeight, 0}, direction, kSteps, [&](vec3 point, float length) {
      const float height = glm::length(point) - kPlanet;
      const vec3 air = kAir * std::exp(-height / kAirScale);
      const float dust = haze * std::exp(-height / kHazeScale);
      const vec3 source =
          sunlight_at(point) * (air * air_phase + dust * haze_phase) + again * (air + dust);
      const vec3 lost = extinction(height), through = glm::exp(-lost * length);
      sum += left * source * (1.f - through) / lost;
      left *= through;
    });
    return sum;
  }
};

void check(const Sun& sun) {
  const auto require = [](const char* name, double value, double least, double most) {
    if (std::isnan(value) || value < least || value > most)
      refuse("Renderer: the sun's {} is {}, but must be from {} to {}", name, value, least, most);
  };
  require("bearing", sun.bearing, -1e6, 1e6);
  require("elevation", sun.elevation, 0, 90);
  require("share of clouds", sun.clouds, 0, 1);
  require("visibility", sun.visibility, 1, 1e9);
}

vec3 direction_of(float bearing, float rise) {
  const float level = std::sqrt(std::max(1 - rise * rise, 0.f));
  return {std::sin(bearing) * level, rise, -std::cos(bearing) * level};
}

/// The sky's own part: for each face, the mean radiance that it receives, weighted by the cosine.
void add_skylight(const Air& air, vec3 cloud, float cover, Lighting& light) {
  constexpr int kRises = 6, kBearings = 12;
  for (int index = 0; index < kRises * kBearings; ++index) {
    const int row = index / kBearings;
    const vec3 direction =
        direction_of(2 * kPi * float(index % kBearings) / kBearings, (float(row) + 0.5f) / kRises);
    const vec3 radiance = glm::mix(air.radiance(direction), cloud, cover);
    for (int face = 0; face < 6; ++face) {
      const float cosine = direction[face / 2] * (face % 2 == 0 ? 1.f : -1.f);
      light.ambient[face] +=
          vec4(radiance * std::max(cosine, 0.f) * 2.f / float(kRises * kBearings), 0);
    }
  }
}

Lighting unscaled_lighting(const Air& air, const Sun& sun) {
  const auto clouds = static_cast<float>(sun.clouds);
  const vec3 clear_sun = air.sunlight_at({0, kPlanet + kEyeHeight, 0});
  const float overcast = glm::smoothstep(0.55f, 1.f, clouds);
  Lighting light{.to_sun = air.to_sun,
                 .clouds = clouds,
                 .sunlight = clear_sun * (1 - 0.93f * overcast),
                 .extinction = float(kVisibilityDepth / sun.visibility),
                 .cloud_sunlight = air.sunlight_at({0, kPlanet + 1.8f, 0}) * (1 - 0.6f * overcast)};
  const vec3 cloud = 0.05f * (light.cloud_sunlight + luminance(light.cloud_sunlight));
  add_skylight(air, cloud, 0.25f * clouds + 0.65f * overcast, light);
  // What the ground and the sea send back up.
  const vec3 ground = 0.16f * (vec3(light.ambient[2]) + light.sunlight * air.to_sun.y / kPi);
  for (int face = 0; face < 6; ++face)
    light.ambient[face] += vec4(ground * (face == 2 ? 0.f : face == 3 ? 1.f : 0.5f), 0);
  return light;
}

}  // namespace

Atmosphere atmosphere_under(const Sun& sun) {
  check(sun);
  const auto bearing = static_cast<float>(glm::radians(std::fmod(sun.bearing, 360)));
  // Fog lies low, and leaves the sky above it much as it is.
  const Air air{direction_of(bearing, float(std::sin(glm::radians(sun.elevation)))),
                float(std::clamp(0.12 * kVisibilityDepth * 1000 / sun.visibility, 0.004, 0.1))};
  Atmosphere made{unscaled_lighting(air, sun), Array<uint16_t>({kRows, kColumns, 4})};

  // As a camera would expose: white paper, tilted half to the sun, comes out a little over 1.
  Lighting& light = made.light;
  const float scale = 1.55f / luminance(1.6f * vec3(light.ambient[2]) +
                                        light.sunlight * (0.35f + 0.5f * air.to_sun.y) / kPi);
  light.sunlight *= scale;
  light.cloud_sunlight *= scale;
  for (vec4& face : light.ambient) face *= scale;

  const float overcast = glm::smoothstep(0.55f, 1.f, light.clouds);
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const float share = float(row) / (kRows - 1);
      const float turn = 2 * std::asin(float(column) / (kColumns - 1));
      const vec3 radiance =
          glm::mix(scale * air.radiance(direction_of(bearing + turn, share * share)),
                   0.9f * vec3(light.ambient[2]), 0.9f * overcast);
      for (int channel = 0; channel < 3; ++channel)
        made.sky(row, column, channel) = uint16_t(glm::packHalf2x16({radiance[channel], 0}));
      made.sky(row, column, 3) = 0;
    }
  }
  return made;
}

}  // namespace twinbit::detail::render
