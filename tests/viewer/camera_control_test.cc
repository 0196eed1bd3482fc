#include "controls/camera_control.h"

#include <gmock/gmock.h>

#include "worlds.h"

namespace twinbit::viewer {
namespace {

auto is_near(double x, double y, double z) {
  using testing::DoubleNear;
  return testing::ElementsAre(DoubleNear(x, 1e-9), DoubleNear(y, 1e-9), DoubleNear(z, 1e-9));
}

class CameraControlTest : public testing::Test {
 protected:
  void SetUp() override { control.update(world); }

  World world{barge_scene()};
  CameraControl control;
};

TEST_F(CameraControlTest, OrbitsAndZoomsAboutTheTarget) {
  control.orbit(90, 0);
  control.zoom(0.5);
  control.update(world);
  EXPECT_THAT(control.camera().position, is_near(20, 15, 0));
  EXPECT_THAT(control.camera().target, is_near(0, 0, 0));

  control.reset();
  control.update(world);
  EXPECT_THAT(control.camera().position, is_near(0, 30, 40));
}

TEST_F(CameraControlTest, LooksAroundWhereItStands) {
  control.look(90, 0);
  EXPECT_THAT(control.camera().position, is_near(0, 30, 40));
  EXPECT_THAT(control.camera().target, is_near(40, 0, 40));
}

TEST_F(CameraControlTest, FliesAlongItsView) {
  control.fly(0.2, 0, 0.5);
  EXPECT_THAT(control.camera().position, is_near(10, 15, 20));
  EXPECT_THAT(control.camera().target, is_near(10, -15, -20));
}

TEST_F(CameraControlTest, PanningKeepsTheTargetUnderThePointer) {
  control.pan(-0.25, 0);
  const Ray ray = ray_through(control.camera(), 75, 50, 100, 100);
  const double reach = -ray.origin[1] / ray.direction[1];
  EXPECT_NEAR(ray.origin[0] + reach * ray.direction[0], 0, 1e-9);
}

TEST_F(CameraControlTest, NoMoveGivesACameraThatCannotBeDrawn) {
  for (const double amount : {1e4, -1e4}) {
    for (int repeat = 0; repeat < 100; ++repeat) {
      control.orbit(0, amount);
      control.zoom(amount > 0 ? 1e3 : 1e-3);
      control.look(amount, amount);
      control.fly(0, -1, 0);
      control.update(world);
      ASSERT_NO_THROW(axes_of(control.camera()));
      ASSERT_GT(control.camera().position[1], 0);
    }
  }
}

TEST_F(CameraControlTest, FollowsAShipUntilItFlies) {
  control.follow(world, 0);
  const double start = control.camera().position[0];
  EXPECT_LT(start, -20);
  world.advance_to(2);
  control.update(world);
  EXPECT_NEAR(control.camera().position[0], start + 10, 0.5);

  control.fly(0, 0.1, 0);
  const Camera left_behind = control.camera();
  world.advance_to(3);
  control.update(world);
  EXPECT_EQ(control.camera().position, left_behind.position);
}

TEST_F(CameraControlTest, LetsGoOfAShipThatAReloadRemoved) {
  control.follow(world, 0);
  control.update(World(Scene{}));
  EXPECT_FALSE(control.followed());
}

}  // namespace
}  // namespace twinbit::viewer
