#include <gtest/gtest.h>

#include "controls/helm.h"
#include "controls/pace.h"
#include "controls/sea_control.h"
#include "twinbit/error.h"
#include "worlds.h"

namespace twinbit::viewer {
namespace {

void settle(SeaControl& control, OceanSimulation& ocean) {
  for (int step = 0; step < 1000 && !control.is_settled(); ++step) {
    ocean.step();
    control.update(ocean);
  }
  ASSERT_TRUE(control.is_settled());
}

TEST(SeaControl, FadesWithNoJumpAndThenDropsTheOldWaves) {
  const OceanSpec spec{.sea = {.waves = {{.amplitude = 0.5, .period = 6, .direction = 20}}}};
  OceanSimulation ocean(spec);
  SeaControl control(spec.sea);
  EXPECT_NEAR(control.wanted().direction, 20, 1e-9);
  const float before = ocean.sea().probe(3, 4, 0).height;
  control.want({2 * control.wanted().height, 9, -70});
  control.update(ocean);
  EXPECT_NEAR(ocean.sea().probe(3, 4, 0).height, before, 1e-5);

  settle(control, ocean);
  const Sea expected({.waves = {{.amplitude = 1, .period = 9, .direction = -70}}});
  EXPECT_NEAR(ocean.sea().probe(3, 4, ocean.time()).height,
              expected.probe(3, 4, ocean.time()).height, 1e-5);
  // A fade's bounds would hold the old wave's sway along z too.
  EXPECT_NEAR(ocean.sea().bounds({}).most[0], expected.bounds({}).most[0], 1e-5);
}

TEST(SeaControl, ReachesEveryCornerOfTheSlidersFromAnyScene) {
  const SeaSpec flat;
  const SeaSpec shallow{.water = {.depth = 4}, .spectra = {{.sea_state = 4, .components = 16}}};
  const SeaSpec written{.waves = {{.amplitude = 1, .wavelength = 7, .speed = 1}}};
  for (const SeaSpec& sea : {flat, shallow, written}) {
    OceanSimulation ocean({.sea = sea});
    SeaControl control(sea);
    for (const SeaSettings& corner : {SeaSettings{12, 2, 180}, {0, 2, 0}, {12, 18, -180}}) {
      control.want(corner);
      settle(control, ocean);
      EXPECT_NEAR(ocean.sea().summary().significant_height, corner.height, 1e-6);
      EXPECT_LE(ocean.sea().summary().pinch, 0.9 + 1e-9);
    }
  }
}

TEST(SeaControl, ARefusedSeaLeavesTheLastGoodOne) {
  OceanSimulation ocean({});
  SeaControl control({});
  control.want({1e9, 6, 0});
  EXPECT_THROW(control.update(ocean), Error);
  EXPECT_TRUE(control.is_settled());
  EXPECT_EQ(control.wanted().height, 0);
}

TEST(Helm, TurnsAShipToStarboard) {
  OceanSimulation ocean(barge_scene().ocean);
  Helm helm(ocean.fleet(), 0);
  EXPECT_NEAR(helm.speed(), 5, 1e-6);
  helm.change_rudder(100);
  EXPECT_EQ(helm.rudder(), Helm::kMostRudder);
  ocean.advance_to(5);
  EXPECT_GT(ocean.fleet().state(0).yaw, 5);
}

TEST(Helm, StopsAShipThatIsOnARoute) {
  OceanSpec spec = barge_scene().ocean;
  spec.ships[0].route = {{5000, 0}};
  OceanSimulation ocean(spec);
  Helm(ocean.fleet(), 0).change_speed(-100);
  ocean.advance_to(15);
  EXPECT_LT(ocean.fleet().state(0).velocity[0], 2.5);
}

TEST(Pace, ASlowFrameDoesNotMakeTheNextOneLonger) {
  Pace pace;
  EXPECT_EQ(pace.tick(100), 0);
  EXPECT_EQ(pace.tick(100.0625), 0.0625);
  EXPECT_EQ(pace.tick(105), Pace::kLongestFrame);
  EXPECT_EQ(pace.tick(105.0625), 0.0625);
}

}  // namespace
}  // namespace twinbit::viewer
