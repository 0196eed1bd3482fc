// The sum of the rings at a point. One ring is the Cauchy-Poisson solution by stationary phase: at
// distance r and age t stand the ripples whose group speed is r / t, with the phase g t^2 / 4r and
// a height that falls as 1 / r. With a core added to r, and windows that are polynomials, it is
// smooth everywhere and exactly 0 outside a known range.
#pragma once

#include "ocean/wake/ring_shape.h"
#include "twinbit/formula.h"

namespace twinbit::detail::ring {

using namespace formula;

/// x, z and time.
struct Place {
  Int3 coarse;  ///< In whole metres and seconds, to within 2.
  Int3 fine;    ///< In `kFineUnit`s. It wraps, so only short differences count.
};

struct Ripples {
  Int3 start;  ///< As `Place::fine`.
  Float amplitude;
  Float inverse_wavelength;
  Float inverse_period;
};

/// Rings of one source, and a box about all that they ever reach.
struct Train {
  Int3 least, most;  ///< As `Place::coarse`.
  Int source, first, count;
};

struct Rings {
  const In<Train>& trains;
  const In<Ripples>& ripples;
  const Vec2& current;
  const In<UInt>& strips;  ///< See ring_strips.h.
  const Int& strip_bits;
};

struct Disturbance {
  Float height;
  Vec2 slope;
  Float pressure;  ///< In metres of water. It and the velocity are at the depth that was asked for.
  Vec3 velocity;
};

// Each keeps products clear of the subnormals, and cuts off less than 1e-5 of a ring's amplitude.
inline constexpr float kLeastWindow = 0x1p-10f;
inline constexpr float kMostDecay = 12;
inline constexpr float kTurn = 6.2831855f;

inline Place moved(Place place, const Vec2& offset) {
  const Vec2 near = clamp(offset, -1e9f, 1e9f);
  for (int axis = 0; axis < 2; ++axis) {
    const Float whole = floor(near[axis]);
    place.coarse[axis] += Int(whole);
    place.fine[axis] += (Int(whole) << kFineBits) + Int((near[axis] - whole) * (1 / kFineUnit));
  }
  return place;
}

/// Lengths are in the ring's wavelengths and times in its periods, so its group speed is 1/2.
template <bool kIsSubmerged>
void add_ripples(const Ripples& ring, const Vec2& offset, const Float& radius_squared,
                 const Float& age, const Float& depth, Disturbance& sum) {
  const Float inverse_radius = rsqrt(radius_squared);
  const Float frequency = 0.5f * age * inverse_radius;
  const Float detuning = (frequency - 1.f) * (1 / kBand);
  const Float lateness = age * (1 / kLife);
  const Float farness = radius_squared * (1 / (kReach * kReach));
  const Float band = 1.f - detuning * detuning;
  const Float youth = 1.f - lateness * lateness;
  const Float nearness = 1.f - farness * farness;
  const Float window = band * youth * nearness;
  when(window > kLeastWindow, [&] {
    const Float common = ring.amplitude * kCore * inverse_radius * window;
    const Float envelope = common * window;
    const Float by_frequency = detuning * (-4 / kBand) * youth * nearness;
    const Float by_radius =
        -common * inverse_radius *
        (by_frequency * frequency + 8.f * farness * farness * band * youth + window);
    const Float by_age =
        common * (0.5f * by_frequency * inverse_radius - lateness * (4 / kLife) * band * nearness);
    const Float turns = 0.5f * age * frequency;
    const Float cosine = cos_turns(turns);
    const Float sine = sin_turns(turns);
    const Float wavenumber = kTurn * frequency * frequency;
    const Float height = envelope * cosine;
    const Vec2 outward = offset * inverse_radius;
    const Vec2 flow = outward * (kTurn * frequency * height);
    const Float rise = by_age * cosine - kTurn * frequency * envelope * sine;
    const Vec3 velocity = Vec3{flow.x, rise, flow.y} * ring.inverse_period;
    sum.height += height;
    if constexpr (kIsSubmerged) {
      const Float decay = wavenumber * depth * ring.inverse_wavelength;
      const Float share = select(decay < kMostDecay, exp(-min(decay, kMostDecay)), 0.f);
      sum.pressure += height * share;
      sum.velocity += velocity * share;
    } else {
      const Float slope = by_radius * cosine + wavenumber * envelope * sine;
      sum.slope += outward * (slope * ring.inverse_wavelength);
      sum.velocity += velocity;
    }
  });
}

template <bool kIsSubmerged>
void add_ring(const Ripples& ring, const Vec2& current, const Place& place, const Float& depth,
              Disturbance& sum) {
  const Vec3 apart = convert<Float>(place.fine - ring.start) * kFineUnit;
  const Vec2 offset = (Vec2{apart.x, apart.y} - current * apart.z) * ring.inverse_wavelength;
  const Float radius_squared = dot(offset, offset) + kCore * kCore;
  const Float age = apart.z * ring.inverse_period;
  const Bool is_in_band = age * age > radius_squared * (4 * (1 - kBand) * (1 - kBand)) &&
                          age * age < radius_squared * (4 * (1 + kBand) * (1 + kBand));
  when(is_in_band && age > 0.f && age < kLife && radius_squared < kReach * kReach,
       [&] { add_ripples<kIsSubmerged>(ring, offset, radius_squared, age, depth, sum); });
}

/// Calls `visit` with those of the 32 items from 32 x `word` on that both of a place's strips mark.
/// All threads count through the same items, so that what `visit` loads is one value for all.
template <class Visit>
void visit_marked(const In<UInt>& strips, const Int2& rows, const Int& first_column,
                  const Int& word, const Int& items, const Visit& visit) {
  UInt marks = ~0u;
  when(items > kMarksInWord, [&] {
    marks = strips[{rows.x, first_column + word}] & strips[{rows.y, first_column + word}];
  });
  when(marks != 0u, [&] {
    // No item past the last is marked. A count that depended on `word` would hide the cost.
    repeat(min(items, kMarksInWord), [&](const Int& bit) {
      when((marks & 1u << UInt(bit)) != 0u, [&] { visit(word * kMarksInWord + bit); });
    });
  });
}

/// In their order, and at least those whose boxes hold the place.
template <class Visit>
void visit_trains(const Rings& rings, const Place& place, const Visit& visit) {
  const auto words_for = [](const Int& items) {
    return (items + (kMarksInWord - 1)) / kMarksInWord;
  };
  const Int count = rings.strips.size(0) >> 1;
  const Int2 rows{place.coarse.x >> rings.strip_bits & count - 1,
                  (place.coarse.y >> rings.strip_bits & count - 1) + count};
  const Int trains = rings.trains.size();
  const Int words = words_for(trains);
  repeat(words_for(words), [&](const Int& summary) {
    visit_marked(rings.strips, rows, words, summary, words, [&](const Int& word) {
      visit_marked(rings.strips, rows, 0, word, trains, visit);
    });
  });
}

/// A vertex shader's lists have no strips.
template <class RingLists, class Visit>
void visit_trains(const RingLists& rings, const Place& /*place*/, const Visit& visit) {
  repeat(rings.trains.size(), visit);
}

/// `ignored` leaves out one source's rings.
template <bool kIsSubmerged, class RingLists = Rings>
Disturbance sum_rings(const RingLists& rings, const Place& place, const Float& depth = 0.f,
                      const Int& ignored = -1) {
  Disturbance sum;
  visit_trains(rings, place, [&](const Int& index) {
    const Train train = rings.trains[index];
    Bool is_near = ignored < 0 || train.source != ignored;
    for (int axis = 0; axis < 3; ++axis) {
      is_near = is_near && place.coarse[axis] >= train.least[axis] &&
                place.coarse[axis] <= train.most[axis];
    }
    when(is_near, [&] {
      repeat(train.count, [&](const Int& member) {
        add_ring<kIsSubmerged>(rings.ripples[train.first + member], rings.current, place, depth,
                               sum);
      });
    });
  });
  return sum;
}

/// The normal of a surface to which the rings' height is added. Where they are flat it keeps its
/// bits.
inline Vec3 tilted(const Vec3& normal, const Vec2& slope) {
  const Vec3 sum{normal.x - slope.x * normal.y, normal.y, normal.z - slope.y * normal.y};
  return select(slope.x == 0.f && slope.y == 0.f, normal, normalize(sum));
}

}  // namespace twinbit::detail::ring
