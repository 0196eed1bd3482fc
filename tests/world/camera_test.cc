#include <cmath>

#include "world/scenes.h"

namespace twinbit::test {
namespace {

/// From -1 to 1 across a picture of 16:9, and from its bottom to its top.
std::array<double, 2> seen_at(const Camera& camera, const Point& point) {
  const CameraAxes axes = axes_of(camera);
  const auto along = [&](const Point& axis) {
    double sum = 0;
    for (int at = 0; at < 3; ++at) sum += (point[at] - camera.position[at]) * axis[at];
    return sum;
  };
  const double half = along(axes.forward) * std::tan(camera.field_of_view * M_PI / 360);
  EXPECT_GT(half, 0);
  return {along(axes.right) / half * 9 / 16, along(axes.up) / half};
}

/// All points are in the picture and fill a fair part of it, and so is the horizon.
void expect_framed(const World& world, const std::vector<Point>& points) {
  double reach = 0;
  for (const Point& point : points) {
    const auto [x, y] = seen_at(world.camera(), point);
    reach = std::max({reach, std::abs(x), std::abs(y)});
  }
  EXPECT_LT(reach, 1);
  EXPECT_GT(reach, 0.3);
  EXPECT_GT(ray_through(world.camera(), 80, 0, 160, 90).direction[1], 0);
}

TEST(Camera, HasItsAxesAndRays) {
  const Camera camera{.position = {1, 2, 3}, .target = {1, 2, -7}, .field_of_view = 90};
  EXPECT_THAT(axes_of(camera).right, is_near({1, 0, 0}));
  EXPECT_THAT(axes_of(camera).up, is_near({0, 1, 0}));
  const Ray corner = ray_through(camera, 0, 0, 200, 100);
  EXPECT_EQ(corner.origin, camera.position);
  const double sixth = std::sqrt(1. / 6);
  EXPECT_THAT(corner.direction, is_near({-2 * sixth, sixth, -sixth}));
  EXPECT_THAT(axes_of({.position = {0, 5, 0}}).up, is_near({0, 0, -1}));
}

TEST(Camera, RefusesWhatIsOutOfRange) {
  EXPECT_TRUE(is_refused("at the target", [] { axes_of({.position = {}}); }));
  EXPECT_TRUE(is_refused("the target", [] { axes_of({.target = {NAN, 0, 0}}); }));
  EXPECT_TRUE(is_refused("field of view", [] { axes_of({.field_of_view = 180}); }));
  EXPECT_TRUE(is_refused("no pixels", [] { ray_through({}, 0, 0, 0, 4); }));
}

TEST(Framing, ShowsPartsOfAnySizeAtAnyFieldOfView) {
  for (const float size : {0.05f, 3.f, 8000.f}) {
    for (const double view : {10, 40, 100}) {
      const World world(
          {.assemblies = {tile(placed(500, size, -40, size))}, .camera = {.field_of_view = view}});
      expect_framed(world, {{500, size, -40}, {500 + size, size, -40}, {500, size, size - 40}});
    }
  }
}

TEST(Framing, KeepsAGrainPastTheNearPlane) {
  const Camera camera = World({.assemblies = {tile(placed(0, 5, 0, 0.001f))}}).camera();
  const auto [x, y, z] = camera.position;
  EXPECT_GT(std::hypot(x, y - 5, z), 1. / 256);
}

TEST(Framing, ShowsACrowd) {
  const World world(
      {.crowds = {
           {Model(walking_figure()),
            {.count = 9, .ground = {{90, 0}, {120, 0}, {120, 9}, {90, 9}}, .elevation = 4}}}});
  expect_framed(world, {{90, 4, 0}, {120, 5.8, 0}, {120, 4, 9}, {90, 5.8, 9}});
}

TEST(Framing, KeepsAShipInViewAsItSails) {
  World world(
      {.ocean = {
           .ships = {barge(5)}, .step = 0.25, .wakes = false, .foam = FoamSpec{.texels = 8}}});
  world.advance_to(30);
  expect_framed(world, {{140, 2, -4}, {160, 2, 4}, {140, 0, 4}, {160, 0, -4}});
}

TEST(Framing, StandsAboveTheCrests) {
  const SeaSpec storm{.spectra = {{.significant_height = 9, .peak_period = 13, .components = 32}}};
  for (const std::vector<Assembly>& assemblies : {std::vector<Assembly>{}, {tile()}}) {
    const World world({.ocean = {.sea = storm}, .assemblies = assemblies});
    const auto [x, y, z] = world.camera().position;
    float highest = 0;
    for (int second = 0; second < 3000; ++second)
      highest = std::max(highest, world.ocean().sea().probe(x, z, second).height);
    EXPECT_GT(y, highest);
    EXPECT_LT(y, 5 * highest);
    EXPECT_GT(ray_through(world.camera(), 80, 0, 160, 90).direction[1], 0);
  }
}

TEST(Framing, KeepsWhatTheSceneGives) {
  const Point given{0, 30, 0};
  EXPECT_EQ(World({.camera = {.position = given}}).camera().position, given);
  EXPECT_EQ(World({.camera = {.target = given}}).camera().target, given);
  EXPECT_THAT(World({.assemblies = {tile()}, .camera = {.position = given}}).camera().target,
              is_near({0.5, 0, 0.5}));
}

TEST(Framing, FollowsAShipButNotItsHeave) {
  World world({.ocean = {.sea = swell(), .ships = {barge(5)}},
               .camera = {.position = Point{-30, 9, 4}, .target = Point{0, 1, 0}, .follow = 0}});
  world.advance_to(2);
  const auto [x, y, z] = world.ocean().fleet().state(0).position;
  EXPECT_GT(std::abs(y), 0.05);
  EXPECT_THAT(world.camera().position, is_near({x - 30, 9, z + 4}));
  EXPECT_THAT(world.camera().target, is_near({x, 1, z}));
}

TEST(Framing, OrbitsClockwiseFromItsTime) {
  World world(
      {.camera = {.position = Point{1, 5, -10}, .target = Point{1, 0, 0}, .orbit = 30, .time = 2}});
  world.advance_to(1);
  EXPECT_THAT(world.camera().position, is_near({1, 5, -10}));
  world.advance_to(5);
  EXPECT_THAT(world.camera().position, is_near({11, 5, 0}));
}

}  // namespace
}  // namespace twinbit::test
