#include <cmath>

#include "core/random.h"
#include "render/pictures.h"

namespace twinbit::test {
namespace {

class DrawnWater : public DrawingTest {};
TWINBIT_TEST_ON(DrawnWater, "cpu");

Scene steep_sea() {
  return {.ocean = {.sea = {.waves = {{.amplitude = 4, .wavelength = 70, .direction = 20},
                                      {.amplitude = 1, .wavelength = 17, .direction = 100},
                                      {.amplitude = 0.05, .wavelength = 2.1}}}}};
}

// A floor lies under the sea, and shows through any crack, and wherever a tile was wrongly culled.
TEST_P(DrawnWater, HidesTheFloorFromEveryCamera) {
  Scene scene = steep_sea();
  scene.sun = {.elevation = 90, .clouds = 0, .visibility = 1e9};
  scene.assemblies = {magenta_box({0, -30, 0}, {60'000, 1, 60'000})};
  World world(scene);
  Renderer renderer(graphics(), world, kSmall, device());
  ASSERT_GT(magenta_in(picture_by(renderer, {{0, -20, 0}, {10, -30, 0}})).count, 5000);

  detail::Random random(8);
  const auto between = [&](int least, int most) { return double(random.between(least, most)); };
  for (int trial = 0; trial < 40; ++trial) {
    world.advance_to(world.time() + 0.7);
    const Point eye{between(-9000, 9000) / 7, 5.5 * std::exp2(between(0, 60) / 8),
                    between(-900, 900)};
    const Camera camera{
        eye,
        {eye[0] + between(-50, 50), eye[1] - between(1, 30), eye[2] + between(-50, 50)},
        between(10, 110)};
    EXPECT_EQ(magenta_in(picture_by(renderer, camera)).count, 0) << "in trial " << trial;
  }
}

TEST_P(DrawnWater, ReachesTheHorizon) {
  Scene scene = steep_sea();
  scene.sun = {.bearing = 180, .clouds = 0, .visibility = 1e9};
  const Array<uint8_t> picture = picture_of(scene, {{0, 300, 0}, {0, 300, -1}});
  const int horizon = kSmall.height / 2;
  for (int x = 0; x < kSmall.width; ++x) {
    EXPECT_NEAR(picture(horizon - 1, x, 0), picture(horizon - 2, x, 0), 6);
    EXPECT_LT(picture(horizon, x, 0), picture(horizon - 1, x, 0) - 12);
  }
}

// A marker 5 cm over the probed surface is seen, and one 5 cm under it is not.
TEST_P(DrawnWater, IsTheWaterThatIsProbedWithItsWakes) {
  Scene scene{.ocean = {.sea = swell(), .ships = {barge(5)}}};
  const double time = 12, z = 6;
  World ahead(scene);
  ahead.advance_to(time);
  const Sea waves(swell());
  const auto wake_at = [&](double x) {
    return std::abs(ahead.ocean().sea().probe(x, z, time).height - waves.probe(x, z, time).height);
  };
  const double x = std::ranges::max({28., 31., 34., 37., 40., 43.}, {}, wake_at);
  const float height = ahead.ocean().sea().probe(x, z, time).height;
  ASSERT_GT(wake_at(x), 0.1);

  for (const float over : {0.05f, -0.05f}) {
    scene.assemblies = {magenta_box({float(x), height + over, float(z)}, {0.1f, 0.001f, 0.1f})};
    World world(scene);
    world.advance_to(time);
    Renderer renderer(graphics(), world, {.width = 64, .height = 64, .sea_grid = 256}, device());
    const Patch marker = magenta_in(picture_by(renderer, {{x, 4, z}, {x, 0, z}, 10}));
    EXPECT_EQ(marker.count > 0, over > 0);
  }
}

TEST_P(DrawnWater, HasFoamBehindAShipAndNoneAhead) {
  Scene scene{.ocean = {.ships = {barge(5)}}};
  scene.sun.elevation = 20;
  World world(scene);
  world.advance_to(12);
  Renderer renderer(graphics(), world, {128, 96, 256}, device());
  const Array<uint8_t> picture =
      picture_by(renderer, map_of(world.ocean().fleet().state(0).position[0], 0));
  EXPECT_GT(picture(48, 64 - 14, 0), 120);
  EXPECT_LT(picture(48, 64 + 14, 0), 60);
}

}  // namespace
}  // namespace twinbit::test
