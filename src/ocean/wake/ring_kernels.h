// Passes that add rings to what the waves' kernels have written. The rings are a height over the
// place that the water has moved to, so grids and probes agree with no inversion.
#pragma once

#include "ocean/point_kernels.h"
#include "ocean/wake/ring_formula.h"

namespace twinbit::detail::ring {

inline Place place_of(const ocean::Moment& moment) {
  Place place;
  int axis = 0;
  for (const ocean::Long& value : {moment.x, moment.z, moment.time}) {
    place.coarse[axis] = clamp(Int(value.high), -(1 << 22), 1 << 22) << 8 | Int(value.low >> 24);
    place.fine[axis++] = Int(value.high << (8 + kFineBits) | value.low >> (24 - kFineBits));
  }
  return place;
}

/// Of a row of doubles that starts with x and ends with z and time.
inline Place place_of(const In<ocean::Long>& points, const Cell<1>& at, int columns) {
  const auto column = [&](int index) { return ocean::fixed_of_double(points[{at, index}]); };
  return place_of({column(0), column(columns - 2), column(columns - 1)});
}

template <class RingLists = Rings>
ocean::Vertex raised(const RingLists& rings, const ocean::Moment& origin, ocean::Vertex vertex) {
  const Disturbance sum =
      sum_rings<false>(rings, moved(place_of(origin), {vertex.position.x, vertex.position.z}));
  vertex.position.y += sum.height;
  return {vertex.position, tilted(vertex.normal, sum.slope)};
}

inline ocean::Underwater submerged(const Rings& rings, const Place& place, const Int& ignored,
                                   const ocean::Underwater& water) {
  const Disturbance sum = sum_rings<true>(rings, place, max(water.depth, 0.f), ignored);
  const Float depth = water.depth + sum.height;
  const Float head = water.pressure_head + sum.pressure;
  // Just under the new surface, the pressure goes over to the air's, so that it has no jump.
  const Float skin = abs(sum.height);
  const Float share = clamp(depth, 0.f, skin) / max(skin, 0x1p-60f);
  return {depth, select(depth < skin, mix(depth, head, share), head),
          water.velocity + sum.velocity};
}

FORMULA void add_rings_to_grid(Cell<2> at, In<Train> trains, In<Ripples> ripples, Vec2 current,
                               In<UInt> strips, Int strip_bits, const ocean::Moment& origin,
                               InOut<ocean::Vertex> vertices) {
  vertices.store(at, raised({trains, ripples, current, strips, strip_bits}, origin, vertices[at]));
}

FORMULA void add_rings_to_mesh(Cell<1> at, In<Train> trains, In<Ripples> ripples, Vec2 current,
                               In<UInt> strips, Int strip_bits, const ocean::Moment& origin,
                               InOut<ocean::Displaced> results) {
  const ocean::Displaced water = results[at];
  results.store(at, {raised({trains, ripples, current, strips, strip_bits}, origin, water.vertex),
                     water.foam});
}

FORMULA void add_rings_to_probes(Cell<1> at, In<Train> trains, In<Ripples> ripples, Vec2 current,
                                 In<UInt> strips, Int strip_bits, In<ocean::Long> points,
                                 InOut<ocean::Probe> results) {
  const Disturbance sum =
      sum_rings<false>({trains, ripples, current, strips, strip_bits}, place_of(points, at, 3));
  const ocean::Probe water = results[at];
  results.store(at, {water.height + sum.height, tilted(water.normal, sum.slope),
                     water.velocity + sum.velocity});
}

FORMULA void add_rings_below(Cell<1> at, In<Train> trains, In<Ripples> ripples, Vec2 current,
                             In<UInt> strips, Int strip_bits, In<ocean::Long> points,
                             InOut<ocean::Underwater> results) {
  results.store(at, submerged({trains, ripples, current, strips, strip_bits},
                              place_of(points, at, 4), -1, results[at]));
}

FORMULA void add_others_rings_below(Cell<1> at, In<Train> trains, In<Ripples> ripples, Vec2 current,
                                    In<UInt> strips, Int strip_bits, In<ocean::Long> points,
                                    In<Int, kOwnCell> ignored, InOut<ocean::Underwater> results) {
  results.store(at, submerged({trains, ripples, current, strips, strip_bits},
                              place_of(points, at, 4), ignored[at], results[at]));
}

}  // namespace twinbit::detail::ring
