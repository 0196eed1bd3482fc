#include <gmock/gmock.h>

#include "controls/gestures.h"
#include "worlds.h"

namespace twinbit::viewer {
namespace {

using enum InputEvent::Kind;

TEST(InputQueue, GivesEachChangeOfAButtonAFrame) {
  InputQueue queue;
  for (const auto kind : {move, press, move, move, release, press, release, key_down, key_up}) {
    queue.push({.kind = kind});
  }
  std::vector<size_t> counts;
  while (!queue.empty()) counts.push_back(queue.take_frame().size());
  EXPECT_THAT(counts, testing::ElementsAre(2, 2, 1, 1, 1, 2));
}

class GesturesTest : public testing::Test {
 protected:
  void SetUp() override { camera.update(world); }

  /// Returns whether it was a click.
  bool drag(double length, bool begins_on_panel, bool ends_on_panel) {
    gestures.handle({.kind = press, .x = 100}, begins_on_panel, 200, camera);
    gestures.handle({.kind = move, .x = 100 + length}, ends_on_panel, 200, camera);
    return gestures.handle({.kind = release, .x = 100 + length}, ends_on_panel, 200, camera);
  }

  World world{barge_scene()};
  CameraControl camera;
  Gestures gestures;
};

TEST_F(GesturesTest, AShakyClickIsStillAClick) {
  EXPECT_TRUE(drag(3, false, false));
  EXPECT_EQ(camera.camera().position, world.camera().position);
}

TEST_F(GesturesTest, ADragOrbitsAndGoesOnOverThePanel) {
  EXPECT_FALSE(drag(100, false, true));
  EXPECT_NEAR(camera.camera().position[0], -40, 1e-9);
}

TEST_F(GesturesTest, WhatBeginsOnThePanelIsThePanels) {
  EXPECT_FALSE(drag(0, true, false));
  EXPECT_FALSE(drag(100, true, false));
  gestures.handle({.kind = scroll, .notches = 3}, true, 200, camera);
  EXPECT_EQ(camera.camera().position, world.camera().position);
}

}  // namespace
}  // namespace twinbit::viewer
