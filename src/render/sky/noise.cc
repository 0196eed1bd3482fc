#include "render/sky/noise.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "render/records.h"

namespace twinbit::detail::render {
namespace {

constexpr int kSide = 256;

/// A point in each cell of a grid that repeats, with both parts from 0 to 1.
vec2 point_in(ivec2 cell, int cells) {
  const ivec2 wrapped = (cell + cells) % cells;
  const uint64_t bits = Random((uint64_t{1} * cells * 4096 + wrapped.y) * 4096 + wrapped.x).next();
  return vec2(bits & 0xffff, bits >> 16 & 0xffff) / 65536.f;
}

/// Perlin's, from about -0.5 to 0.5.
float smooth_noise(vec2 place, int cells) {
  const ivec2 cell(place * float(cells));
  const vec2 within = place * float(cells) - vec2(cell);
  const auto from = [&](ivec2 corner) {
    return glm::dot(2.f * point_in(cell + corner, cells) - 1.f, within - vec2(corner));
  };
  const vec2 share = glm::smoothstep(0.f, 1.f, within);
  return glm::mix(glm::mix(from({0, 0}), from({1, 0}), share.x),
                  glm::mix(from({0, 1}), from({1, 1}), share.x), share.y);
}

/// Worley's: the distance to the nearest point, in cells.
float cell_noise(vec2 place, int cells) {
  place *= float(cells);
  float nearest = 1;
  for (int index = 0; index < 9; ++index) {
    const ivec2 cell = ivec2(glm::floor(place)) + ivec2(index % 3, index / 3) - 1;
    nearest = std::min(nearest, glm::distance(place, vec2(cell) + point_in(cell, cells)));
  }
  return nearest;
}

/// Octaves from `cells` up to a cell of about three texels, each `falloff` times as strong.
template <class Noise>
float fractal(const Noise& noise, vec2 place, int cells, float falloff) {
  float sum = 0;
  for (float weight = 1; cells <= kSide / 3; cells = cells * 2 + 1, weight *= falloff)
    sum += weight * noise(place, cells);
  return sum;
}

}  // namespace

Array<uint8_t> noise_picture() {
  Array<uint8_t> picture({kSide, kSide, 4});
  for (int texel = 0; texel < kSide * kSide; ++texel) {
    const vec2 place = vec2(ivec2(texel % kSide, texel / kSide)) / float(kSide);
    const vec4 kinds(0.5f + 0.66f * fractal(smooth_noise, place, 7, 0.6f),
                     1.35f - 1.1f * fractal(cell_noise, place, 10, 0.5f),
                     0.62f * fractal(cell_noise, place, 19, 0.7f) - 0.05f,
                     0.5f + 0.6f * fractal(smooth_noise, place, 9, 0.8f));
    for (int kind = 0; kind < 4; ++kind)
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
      picture.data()[4 * texel + kind] = uint8_t(std::clamp(kinds[kind], 0.f, 1.f) * 255 + 0.5f);
  }
  return picture;
}

}  // namespace twinbit::detail::render
