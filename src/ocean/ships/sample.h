#pragma once

#include <array>

namespace twinbit::detail::ships {

/// A row of `probe_underwater`.
struct Sample {
  float depth;
  float pressure;
  std::array<float, 3> velocity;
};

inline Sample mixed(const Sample& a, const Sample& b, float share) {
  const auto mix = [&](float from, float to) { return from + (to - from) * share; };
  return {mix(a.depth, b.depth),
          mix(a.pressure, b.pressure),
          {mix(a.velocity[0], b.velocity[0]), mix(a.velocity[1], b.velocity[1]),
           mix(a.velocity[2], b.velocity[2])}};
}

}  // namespace twinbit::detail::ships
