// The example harbour, seen from above: ships are capsules, and the land is its contours.
#include <gtest/gtest.h>

#include <algorithm>

#include "scenery/geometry.h"
#include "twinbit/scene.h"

namespace twinbit::test {
namespace {

using detail::scenic::mix;

struct Segment {
  Vector a, b;
};

double distance(Vector point, const Segment& to) {
  const Vector course = to.b - to.a;
  const double share = dot(point - to.a, course) / (dot(course, course) + 1e-12);
  return length(point - mix(to.a, to.b, std::clamp(share, 0., 1.)));
}

double distance(const Segment& p, const Segment& q) {
  const auto parts = [](const Segment& line, const Segment& ends) {
    const Vector course = line.b - line.a;
    return cross(course, ends.a - line.a).y * cross(course, ends.b - line.a).y < 0;
  };
  if (parts(p, q) && parts(q, p)) return 0;
  return std::min({distance(p.a, q), distance(p.b, q), distance(q.a, p), distance(q.b, p)});
}

double distance_to_land(const Segment& keel, const std::vector<Segment>& contours) {
  const auto gap = [](double a, double b, double c, double d) {
    return std::max(std::min(a, b) - std::max(c, d), std::min(c, d) - std::max(a, b));
  };
  double nearest = 1e9;
  for (const auto& [a, b] : contours) {
    if (gap(a.z, b.z, keel.a.z, keel.b.z) > nearest) continue;
    if (gap(a.x, b.x, keel.a.x, keel.b.x) > nearest) continue;
    nearest = std::min(nearest, distance(keel, {a, b}));
  }
  return nearest;
}

/// At the waterline, and below the deepest keel.
std::vector<Segment> contours_of(const Assembly& land) {
  std::vector<Segment> contours;
  for (const Part& part : land.parts) {
    if (part.matrix[1][3] > 3) continue;
    for (const Surface& surface : land.shapes[part.shape].surfaces) {
      std::vector<Vector> points;
      points.reserve(surface.positions.size());
      for (const auto& point : surface.positions) points.push_back(placed(part.matrix, point));
      for (const auto& triangle : surface.triangles) {
        for (const double level : {0., -7.}) {
          std::vector<Vector> ends;
          for (size_t i = 0; i < 3; ++i) {
            const Vector a = points[triangle[i]], b = points[triangle[(i + 1) % 3]];
            if ((a.y < level) == (b.y < level)) continue;
            ends.push_back(mix(a, b, (level - a.y) / (b.y - a.y)) - Vector{0, level, 0});
          }
          if (!ends.empty()) contours.push_back({ends[0], ends[1]});
        }
      }
    }
  }
  return contours;
}

Segment keel_of(const Fleet& fleet, int ship) {
  const auto [long_side, height, beam] = fleet.summary(ship).size;
  const std::array<double, 12> matrix = fleet.model_matrix(ship);
  const Vector middle{matrix[3], 0, matrix[11]};
  const Vector half = Vector{matrix[0], 0, matrix[8]} * ((long_side - beam) / 2);
  return {middle - half, middle + half};
}

Scene harbour_scene() {
  return read_scene("examples/scenes/harbour.toml");
}

TEST(HarbourScene, HasWhatItPromises) {
  const Scene scene = harbour_scene();
  int64_t people = 0;
  for (const CrowdSpec& crowd : scene.crowds) people += crowd.walkers.count;
  EXPECT_EQ(people, 16'384);
  EXPECT_EQ(scene.ocean.ships.size(), 10u);
  EXPECT_EQ(scene.assemblies.at(1).parts.size(), 100'000u);
  EXPECT_EQ(scene.warnings, std::vector<std::string>{});
}

TEST(HarbourScene, ShipsKeepClearOfTheLandAndOfEachOtherForTenMinutes) {
  Scene scene = harbour_scene();
  const std::vector<Segment> contours = contours_of(scene.assemblies.at(0));
  ASSERT_GT(contours.size(), 1000u);
  // As a World steps them.
  for (ShipSpec& ship : scene.ocean.ships) ship.forecast = 0.1;
  OceanSimulation ocean(scene.ocean);
  const Fleet& fleet = ocean.fleet();
  std::vector<double> clearances(fleet.size(), 0);
  std::vector<Segment> measured_at(fleet.size());
  for (int time = 0; time <= 600; ++time) {
    ocean.advance_to(time);
    for (int ship = 0; ship < fleet.size(); ++ship) {
      SCOPED_TRACE(fleet.summary(ship).name + " at " + std::to_string(time) + " s");
      const Segment keel = keel_of(fleet, ship);
      const double half_beam = fleet.summary(ship).size[2] / 2;
      for (int other = 0; other < ship; ++other) {
        ASSERT_GT(distance(keel, keel_of(fleet, other)),
                  half_beam + fleet.summary(other).size[2] / 2)
            << fleet.summary(other).name;
      }
      const Segment& last = measured_at[ship];
      if (std::max(length(keel.a - last.a), length(keel.b - last.b)) < clearances[ship]) continue;
      const double nearest = distance_to_land(keel, contours);
      ASSERT_GT(nearest, half_beam);
      clearances[ship] = nearest - half_beam;
      measured_at[ship] = keel;
    }
  }
}

}  // namespace
}  // namespace twinbit::test
