#include "scenery/ships/hull.h"

#include <algorithm>

namespace twinbit::detail::scenic {
namespace {

constexpr Color kAntifouling = rgb(0x8a2f24);
constexpr Color kBootTop = rgb(0x1c1c1e);

using Triangle = std::array<uint32_t, 3>;

/// The run rises to a shallow transom.
double keel_height(const Hull& hull, double station) {
  return -hull.draft * mix(0.3, 1., smooth_ramp(station, 0, 0.3));
}

/// They are closer towards the ends, where the hull curves.
std::vector<double> plating_stations() {
  constexpr int kCount = 32;
  std::vector<double> stations;
  for (int i = 0; i <= kCount; ++i) stations.push_back(smooth_ramp(i, -8, kCount));
  const double first = stations.front();
  for (double& station : stations) station = ramp(station, first, 1);
  return stations;
}

Vector mirrored(Vector point) {
  return {point.x, point.y, -point.z};
}

/// One band of paint on the starboard side and its half of the transom, between two heights.
void add_strake(Builder& builder, const Hull& hull, int steps, FunctionRef<double(double)> low,
                FunctionRef<double(double)> high) {
  std::vector<Points> rows(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    const double share = static_cast<double>(i) / steps;
    for (const double station : plating_stations()) {
      rows[i].push_back(hull.side(station, mix(low(station), high(station), share * share)));
    }
  }
  builder.sheet(rows);
  for (int i = 0; i < steps; ++i) {
    const Vector a = rows[i][0], b = rows[i + 1][0];
    builder.polygon({{a.x, a.y, 0}, a, b, {b.x, b.y, 0}});
  }
}

/// The x of the centre of what lies below y = 0, from tetrahedra with a corner at the origin.
double center_of_buoyancy(const Points& points, const std::vector<Triangle>& triangles) {
  double volume = 0, moment = 0;
  for (const Triangle& triangle : triangles) {
    Points wet;
    for (size_t i = 0; i < 3; ++i) {
      const Vector a = points[triangle[i]], b = points[triangle[(i + 1) % 3]];
      if (a.y < 0) wet.push_back(a);
      if ((a.y < 0) != (b.y < 0)) wet.push_back(mix(a, b, a.y / (a.y - b.y)));
    }
    for (size_t i = 2; i < wet.size(); ++i) {
      const double piece = dot(wet[0], cross(wet[i - 1], wet[i]));
      volume += piece;
      moment += piece * (wet[0].x + wet[i - 1].x + wet[i].x) / 4;
    }
  }
  return moment / volume;
}

/// Joins rings of six points. The sides' diagonals mirror each other, or the hull would list.
std::vector<Triangle> join_rings(uint32_t count) {
  std::vector<Triangle> triangles;
  const uint32_t last = count - 6;
  for (uint32_t ring = 0; ring < last; ring += 6) {
    for (uint32_t i = 0; i < 6; ++i) {
      const uint32_t a = ring + i, b = ring + (i + 1) % 6;
      triangles.push_back(i < 3 ? Triangle{a, a + 6, b + 6} : Triangle{a, a + 6, b});
      triangles.push_back(i < 3 ? Triangle{a, b + 6, b} : Triangle{b, a + 6, b + 6});
    }
  }
  for (uint32_t i = 2; i < 6; ++i) {
    triangles.push_back({0, i - 1, i});
    triangles.push_back({last, last + i, last + i - 1});
  }
  return triangles;
}

template <class T>
Array<T> array_of(const std::vector<std::array<T, 3>>& rows) {
  Array<T> array({static_cast<int64_t>(rows.size()), 3});
  T* next = array.data();
  for (const auto& row : rows) next = std::ranges::copy(row, next).out;
  return array;
}

}  // namespace

double Hull::deck_height(double station) const {
  return freeboard + sheer * smooth_ramp(station, 0.55, 1.1) / smooth_ramp(1, 0.55, 1.1);
}

Vector Hull::side(double station, double y) const {
  const double rise = (y + draft) / (deck_height(1) + draft);
  const double stem = length / 2 - rake * (1 - rise * mix(0.3, 1., rise));
  const double stern = -length / 2 + rake * 0.25 * (1 - ramp(y, -draft, freeboard));

  // The bow is fuller at the deck than at the waterline, which is its flare.
  const double flare = ramp(y, 0, deck_height(1));
  const double fore = ramp(station, 1 - entrance * mix(1., 0.7, flare), 1);
  const double pointed = 1 - fore * fore;
  const double aft = ramp(station, 0.3, 0);
  const double plan = mix(pointed, std::sqrt(pointed), bluntness * mix(0.3, 1., flare)) *
                      mix(1., transom, aft * aft);

  const double keel = keel_height(*this, station);
  const double turn = ramp(y, mix(freeboard, keel * 0.4, flat), keel);
  const double bilge = mix(flat, 1., std::sqrt(1 - turn * turn));
  return {mix(stern, stem, station), y, beam / 2 * plan * bilge};
}

Vector Hull::edge(double station, double above) const {
  return side(station, deck_height(station) + above);
}

Points Hull::edges(double from, double to, int count, double above, double inset) const {
  Points points;
  for (int i = 0; i < count; ++i) {
    Vector point = edge(mix(from, to, i / (count - 1.)), above);
    point.z = std::max(point.z - inset, 0.);
    points.push_back(point);
  }
  return points;
}

void Hull::plate(Builder& builder, const HullPaint& paint) const {
  const auto keel = [&](double station) { return keel_height(*this, station); };
  const auto boot_foot = [&](double) { return freeboard * 0.1; };
  const auto boot_head = [&](double) { return freeboard * 0.2; };
  const auto deck = [&](double station) { return deck_height(station) - freeboard * 0.08; };
  const auto rail = [&](double station) { return deck_height(station) + bulwark; };

  Points bottom, bottom_middle, deck_edge, deck_middle, rail_edge;
  for (const double station : plating_stations()) {
    bottom.push_back(side(station, keel(station)));
    bottom_middle.push_back(mix(bottom.back(), mirrored(bottom.back()), 0.5));
    deck_edge.push_back(side(station, deck_height(station)));
    deck_middle.push_back(mix(deck_edge.back(), mirrored(deck_edge.back()), 0.5));
    rail_edge.push_back(side(station, rail(station)));
  }
  builder.both_sides([&] {
    builder.paint(kAntifouling, paint.finish).sheet({bottom_middle, bottom});
    add_strake(builder, *this, 5, keel, boot_foot);
    add_strake(builder.paint(kBootTop, paint.finish), *this, 1, boot_foot, boot_head);
    add_strake(builder.paint(paint.side, paint.finish), *this, 4, boot_head, deck);
    add_strake(builder.paint(paint.stripe, paint.finish), *this, 1, deck, rail);
    builder.sheet({rail_edge, deck_edge});
    builder.polygon({deck_edge[0], deck_middle[0], deck_middle[0] + up(bulwark), rail_edge[0]});
    builder.paint(paint.deck, Finish::matte).sheet({deck_edge, deck_middle});
  });
}

ShipModel Hull::launch(Layout look) const {
  Points points;
  for (const double station : {0., 0.15, 0.3, 0.55, 0.72, 0.87, 0.99}) {
    const double keel = keel_height(*this, station);
    const Vector low = side(station, keel), bilge = side(station, keel * 0.5), top = edge(station);
    points.insert(points.end(), {low, bilge, top, mirrored(top), mirrored(bilge), mirrored(low)});
  }
  const std::vector<Triangle> triangles = join_rings(static_cast<uint32_t>(points.size()));
  const Vector head = edge(0.99);
  const Vector middle{(edge(0).x + head.x) / 2, (head.y - draft) / 2, 0};

  std::vector<std::array<float, 3>> positions;
  for (const Vector& point : points) positions.push_back(floats(point - middle));
  ShipModel model{{array_of(positions), array_of(triangles)},
                  std::move(look).finish(),
                  draft,
                  {center_of_buoyancy(points, triangles) - middle.x, gravity - middle.y, 0}};
  for (Part& part : model.look.parts) {
    for (size_t row = 0; row < 3; ++row) part.matrix[row][3] -= floats(middle)[row];
  }
  return model;
}

}  // namespace twinbit::detail::scenic
