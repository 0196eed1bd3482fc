// The sea at scattered points.
#pragma once

#include "ocean/wave_formulas.h"

namespace twinbit::ocean {

/// The water that is above a place.
struct WaterAbove {
  Vec2 offset;  ///< From that place to where the water rests.
  Sums sums;
  Vec3 velocity;
};

// Newton's method. Near a sharp crest a full step can overshoot for ever, so one that does not
// bring the water closer is halved. While the surface does not loop, that always converges.
inline WaterAbove water_above(const Waves& waves, const SeaTerms& sea, const Moment& moment) {
  constexpr int kMostTrials = 48;
  const Float fade = fade_at(sea, moment.time);
  const Float tolerance = 2e-5f + 2e-7f * (sea.reach.x + sea.reach.y);
  WaterAbove best;
  Float least_miss = 1e30f;
  Vec2 step;
  Int trials;
  repeat_while(
      [&] {
        return trials == 0 || (max(abs(step.x), abs(step.y)) > tolerance && trials < kMostTrials);
      },
      [&] {
        WaterAbove trial{settled(best.offset + step), {}, current_at(sea, fade)};
        repeat(waves.size(), [&](const Int& index) {
          const WaveTerms wave = wave_of(waves, index);
          const Swing swing = swing_at(wave, moment, trial.offset, fade);
          add_to(trial.sums, sums_of(wave, swing));
          trial.velocity += velocity_of(wave, swing);
        });
        const Vec2 miss = settled(trial.offset + trial.sums.shift());
        const Vec3 stretch = trial.sums.stretch();
        // Where the surface is pinched flat, the floor under the area must not stop the step.
        const Vec2 along = max(Vec2{stretch.x, stretch.z}, 0x1p-16f);
        const Vec2 newton =
            Vec2{stretch.y * miss.y - along.y * miss.x, stretch.y * miss.x - along.x * miss.y} *
            (1.f / area_of({along.x, stretch.y, along.y}));
        // Shortened as a whole, as only its own direction is sure to bring the water closer.
        const Float longest = 2.f * max(sea.reach.x, sea.reach.y) + tolerance;
        const Vec2 next = newton * (longest / max(max(abs(newton.x), abs(newton.y)), longest));

        const Bool is_closer = dot(miss, miss) < least_miss;
        best = select(is_closer, trial, best);
        least_miss = min(least_miss, dot(miss, miss));
        step = settled(select(is_closer, next, step * 0.5f));
        trials += 1;
      });
  return best;
}

struct Probe {
  Float height;
  Vec3 normal;
  Vec3 velocity;
};

/// `points` holds doubles: x, z and time.
FORMULA void probe_surface(Cell<1> at, Waves waves, SeaTerms sea, In<Long> points,
                           Out<Probe> results) {
  const Moment moment{fixed_of_double(points[{at, 0}]), fixed_of_double(points[{at, 1}]),
                      fixed_of_double(points[{at, 2}])};
  const WaterAbove water = water_above(waves, sea, moment);
  results.store(at, {water.sums.height(), normal_of(water.sums), water.velocity});
}

struct Underwater {
  Float depth;
  Float pressure_head;
  Vec3 velocity;
};

/// How much of a wave is left at a depth: of its pressure and sideways motion, and of its rise.
inline Vec2 share_at_depth(const WaveTerms& wave, const SeaTerms& sea, const Float& depth) {
  constexpr float kLeastExponent = -16;
  const Float down = exp(max(-wave.wavenumber * depth, kLeastExponent));
  Vec2 share{down, down};
  when(wave.bottom_share > 0.f, [&] {
    const Float echo = exp(max(wave.wavenumber * (depth - 2.f * sea.depth), kLeastExponent));
    share = Vec2{down + echo, down - echo} *
            (1.f / Vec2{1.f + wave.bottom_share, 1.f - wave.bottom_share});
  });
  return settled(share);
}

/// `points` holds doubles: x, y, z and time. Depth is counted from the moving surface, as in
/// Wheeler's stretching, so the pressure there is exactly the air's.
FORMULA void probe_below(Cell<1> at, Waves waves, SeaTerms sea, In<Long> points,
                         Out<Underwater> results) {
  const Moment moment{fixed_of_double(points[{at, 0}]), fixed_of_double(points[{at, 2}]),
                      fixed_of_double(points[{at, 3}])};
  const Float y = difference(fixed_of_double(points[{at, 1}]), {});
  const WaterAbove water = water_above(waves, sea, moment);
  const Float depth = water.sums.height() - y;
  Underwater result{depth, depth, water.velocity};
  when(depth > 0.f, [&] {
    const Float fade = fade_at(sea, moment.time);
    const Float wet = settled(select(sea.depth > 0.f, min(depth, sea.depth), depth));
    result.pressure_head = -y;
    result.velocity = current_at(sea, fade);
    repeat(waves.size(), [&](const Int& index) {
      const WaveTerms wave = wave_of(waves, index);
      const Vec2 share = share_at_depth(wave, sea, wet);
      const Swing swing = swing_at(wave, moment, water.offset, fade);
      const Swing faded{settled(swing.sine) * share.y, settled(swing.cosine) * share.x};
      result.pressure_head += faded.cosine;
      result.velocity += velocity_of(wave, faded);
    });
  });
  results.store(at, result);
}

struct Displaced {
  Vertex vertex;
  Float foam;
};

/// `waves` is anything that has a `size()` and that `wave_of` takes.
template <class WaveList>
Displaced displaced(const WaveList& waves, const SeaTerms& sea, const Moment& origin,
                    const Vec3& rest) {
  const Vec2 offset = settled(Vec2{rest.x, rest.z});
  const Float fade = fade_at(sea, origin.time);
  Sums sums;
  repeat(waves.size(), [&](const Int& index) {
    const WaveTerms wave = wave_of(waves, index);
    add_to(sums, sums_of(wave, swing_at(wave, origin, offset, fade)));
  });
  Vertex vertex = vertex_of({rest.x, rest.z}, sums);
  vertex.position.y += rest.y;
  return {vertex, max(1.f - area_of(sums.stretch()), 0.f)};
}

FORMULA void displace_points(Cell<1> at, Waves waves, SeaTerms sea, Moment origin,
                             In<Vec3> positions, Out<Displaced> results) {
  results.store(at, displaced(waves, sea, origin, positions[at]));
}

}  // namespace twinbit::ocean
