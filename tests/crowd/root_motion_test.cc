// Travelling clips under fades, masks and mirrors. All expected values are worked out on paper.
#include <gmock/gmock.h>

#include "crowd/exact_pose.h"
#include "crowd/rigs.h"
#include "support/devices.h"
#include "twinbit/crowd.h"

namespace twinbit::test {
namespace {

constexpr Playback kWalk{.clip = kStride, .root_motion = RootMotion::travel};
constexpr Playback kTurn{.clip = kCorner, .root_motion = RootMotion::travel};

class Travel : public testing::Test {
 protected:
  static Rig masked_arm() {
    Rig rig = arm();
    rig.masks.push_back(mask_below(rig, "shoulder"));
    return rig;
  }

  std::array<float, 3> hand_at(double time) {
    const Matrix3x4 hand = crowd.node_matrix(one, 2, time);
    return {hand[0][3], hand[1][3], hand[2][3]};
  }

  double z_at(double time) { return crowd.node_matrix(one, 0, time)[2][3]; }

  /// Of the hand, in metres a second, over the next three seconds.
  double top_speed() {
    double top = 0;
    for (int step = 0; step < 3000; ++step) {
      const auto [x, y, z] = hand_at(crowd.time() + step * 0.001);
      const auto [next_x, next_y, next_z] = hand_at(crowd.time() + (step + 1) * 0.001);
      top = std::max<double>(top, std::hypot(next_x - x, next_y - y, next_z - z) * 1000);
    }
    return top;
  }

  Crowd crowd{{Model(masked_arm())}};
  Character one = crowd.spawn(0);
};

TEST_F(Travel, ALongFadeAboveDoesNotProlongAShortOne) {
  crowd.play(one, kWalk);
  crowd.set_layer(one, 0, {.playback = {.fade = 10}, .weight = 0.05});
  crowd.play(one, {.fade = 0.2});
  EXPECT_NEAR(z_at(0.2), 0.2, 1e-3);
  EXPECT_NEAR(z_at(20), 0.2, 1e-3);
}

TEST_F(Travel, AClipThatEndsWithinAFadeStopsThere) {
  crowd.play(one, {.clip = kStride, .loop = false, .root_motion = RootMotion::travel});
  crowd.set_time(0.8);
  crowd.play(one, {.fade = 1});
  EXPECT_NEAR(z_at(1), 1.6 + 0.4 * 0.9, 1e-4);
  EXPECT_NEAR(z_at(5), 1.6 + 0.4 * 0.9, 1e-4);
}

// The hand, 2 m from a root that goes at 2 m/s and turns at 1.6 radians a second, is under 6 m/s.
TEST_F(Travel, ATurnDoesNotJumpWhereItLoopsUnderABlend) {
  crowd.play(one, kTurn);
  crowd.set_time(0.85);
  crowd.play(one, {.clip = kStride, .root_motion = RootMotion::travel, .fade = 0.3});
  EXPECT_LT(top_speed(), 6);
  crowd.set_layer(one, 0, {kTurn, 0.5});
  EXPECT_LT(top_speed(), 6);
}

TEST_F(Travel, AFinishedTurnStaysPutAsItFades) {
  crowd.play(one, {.clip = kCorner, .loop = false, .root_motion = RootMotion::travel});
  crowd.set_time(2);
  crowd.play(one, {.fade = 0.5});
  EXPECT_LT(top_speed(), 0.01);
  EXPECT_TRUE(exact::near(hand_at(2.25), {0, 0, 0}));
}

TEST_F(Travel, AMaskThatCoversTheRootTakesItsShareOfTheWay) {
  crowd.play(one, kWalk);
  crowd.set_layer(one, 0, {.weight = 0.25, .mask = 1});
  crowd.set_layer(one, 1, {.mask = 0});  // This one leaves the root alone.
  EXPECT_NEAR(z_at(2.5), 5 * 0.75, 1e-5);
  crowd.play(one, {});
  crowd.set_layer(one, 0, {.playback = kWalk, .mask = 1});
  EXPECT_NEAR(z_at(2.5), 5, 1e-5);
}

TEST_F(Travel, AMirroredCharacterTurnsTheOtherWay) {
  crowd.play(one, kTurn);
  const auto [x, y, z] = hand_at(1.4);
  crowd.set_place(one, {.scale = {-1, 1, 1}});
  EXPECT_TRUE(exact::near(hand_at(1.4), {-x, y, z}));
}

TEST_F(Travel, AChangeInEveryFrameLosesNoGroundFarFromTheOrigin) {
  crowd.set_place(one, {.position = {0, 0, 20'000}});
  crowd.play(one, kWalk);
  for (int frame = 0; frame <= 1440; ++frame) {
    crowd.set_time(frame / 144.0);
    crowd.set_speed(one, 0.05);
  }
  EXPECT_NEAR(crowd.place(one).position[2], 20'001, 0.002);
}

TEST(RootOfAClip, IsNotAHeadThatTurns) {
  const Rig rig = skinned(
      {.nodes = {{"hips"}, {"spine", 0}, {"neck", 1}, {"head", 2}, {"thigh", 0}, {"shin", 4}},
       .clips = {{"look", {turning(2, 1, 0, 60)}}, {"turn", {turning(0, 1, 0, 60)}}}});
  const Model model(rig);
  EXPECT_EQ(model.summary().clips[0].root, -1);
  EXPECT_EQ(model.summary().clips[1].root, 0);
}

// Under an exporter's armature node: centimetres, z up, and here mirrored too.
TEST(RootOfAClip, TravelsAsAuthoredThroughItsFirstLoopUnderAnyParent) {
  const Model model(skinned(
      {.nodes = {{"armature", -1, {{1, 2, 3}, turned(0, -90), {-0.01, 0.01, 0.01}}}, {"hips", 0}},
       .clips = {{"veer",
                  {moving(1, {0, 0.4, 1}, {0, 0, 90, 30, 20, 95, 10, 150, 90}),
                   turning(1, 2, 10, 70)}}}}));
  const std::array<double, 4> times = {0, 0.13, 0.4, 0.99};
  const auto view = View<double>::adopt(times.data(), {4});
  const Array<float> authored = pose(model, view, {.clip = 0});
  const Array<float> travelled = pose(model, view, {.clip = 0, .root_motion = RootMotion::travel});
  const std::vector<float> hips = values_of<float>(authored.select(1, 1));
  EXPECT_THAT(values_of<float>(travelled.select(1, 1)),
              testing::Pointwise(testing::FloatNear(2e-5), hips));
  const Transform way = model.root_motion(0, 0, 1);
  EXPECT_NEAR(way.rotation[1], -0.5, 1e-6);
}

}  // namespace
}  // namespace twinbit::test
