// One character's clips, fades and layers.
#include <functional>

#include "crowd/exact_pose.h"
#include "crowd/rigs.h"
#include "support/devices.h"
#include "twinbit/crowd.h"

namespace twinbit::test {
namespace {

using exact::near;

class Blending : public DeviceTest {
 protected:
  std::vector<float> at(double time) {
    crowd.set_time(time);
    return values_of<float>(crowd.pose(PoseOutput::palette, device())[0]);
  }
  double degrees(double time, int joint) { return exact::degrees_about_z(at(time), joint); }
  std::array<float, 3> root(double time) { return exact::origin(at(time), 0); }
  void start_with(Rig rig) {
    crowd = Crowd({Model(std::move(rig))});
    one = crowd.spawn(0);
  }

  Crowd crowd{{Model(arm())}};
  Character one = crowd.spawn(0);
};
TWINBIT_TEST_ON_EVERY_DEVICE(Blending);

TEST_P(Blending, AClipStartsNowFromItsOwnTimeAtItsSpeed) {
  EXPECT_NEAR(degrees(10, 0), 0, 1e-4);
  crowd.play(one, {.clip = kRaise, .start = 0.25, .speed = 0.5});
  EXPECT_NEAR(degrees(12.5, 0), 45, 1e-4);
  EXPECT_NEAR(crowd.clip_time(one), 1.5, 1e-9);
  crowd.set_speed(one, -2);
  EXPECT_NEAR(degrees(12.625, 0), 22.5, 1e-4);
  crowd.play(one, {.clip = kRaise, .loop = false});
  EXPECT_NEAR(degrees(100.5, 0), 90, 1e-4);
}

TEST_P(Blending, TimeIsExactAfterThirtyDays) {
  crowd.play(one, {.clip = kRaise, .speed = 1.5});
  const std::vector<float> early = at(0.3125);
  EXPECT_EQ(at(30 * 86'400 + 0.3125), early);
  EXPECT_NEAR(degrees(30 * 86'400 + 0.001, 0), 0.135, 1e-4);
  EXPECT_EQ(at(0.3125), early);
}

TEST_P(Blending, FadesOverlap) {
  crowd.play(one, {.clip = kHold, .fade = 2});
  EXPECT_NEAR(degrees(0.5, 0), 20, 1e-3);
  EXPECT_NEAR(degrees(1, 0), 40, 1e-3);
  crowd.play(one, {.fade = 2});
  EXPECT_NEAR(degrees(1.5, 0), 60 * 0.75, 1e-3);
  EXPECT_NEAR(degrees(2.5, 0), 80 * 0.25, 1e-3);
  EXPECT_NEAR(degrees(3, 0), 0, 1e-3);
}

TEST_P(Blending, TheOldestOfManyFadesIsCut) {
  crowd.play(one, {.clip = kHold});
  for (int i = 0; i < 3; ++i) {
    crowd.set_time(0.1 * i);
    crowd.play(one, {.fade = 1});
  }
  EXPECT_NEAR(degrees(0.5, 0), 80 * 0.5 * 0.6 * 0.7, 1e-3);
  crowd.play(one, {.fade = 1});
  EXPECT_NEAR(degrees(0.5, 0), 0, 1e-3);
}

TEST_P(Blending, OfClipsPlayedAtOneTimeOnlyTheLastCounts) {
  crowd.play(one, {.clip = kHold});
  for (int i = 0; i < 5; ++i) crowd.play(one, {.fade = 1});
  EXPECT_NEAR(degrees(0.5, 0), 40, 1e-3);
}

TEST_P(Blending, ALayerReplacesThroughItsMaskAndFades) {
  crowd.play(one, {.clip = kRaise, .start = 0.5, .speed = 0});
  crowd.set_layer(one, 2, {.playback = {.clip = kHold, .fade = 1}, .weight = 0.5, .mask = 0});
  EXPECT_NEAR(degrees(0.5, 1), 45 + 5, 1e-3);
  EXPECT_NEAR(degrees(2, 0), 45, 1e-3);
  EXPECT_NEAR(degrees(2, 1), 45 + 10, 1e-3);
  crowd.fade_layer(one, 2, 1, 2);
  EXPECT_NEAR(degrees(3, 1), 45 + 15, 1e-3);
  crowd.set_layer(one, 0, {});  // The rest pose, beneath the other layer.
  EXPECT_NEAR(degrees(4, 1), 20, 1e-3);
  crowd.remove_layer(one, 0);
  crowd.remove_layer(one, 2);
  EXPECT_NEAR(degrees(4, 1), 45, 1e-3);
}

TEST_P(Blending, ALayerAddsItsDifference) {
  crowd.play(one, {.clip = kHold});
  crowd.set_layer(one, 0, {.playback = {kBend}, .blend = Blend::add});
  EXPECT_NEAR(degrees(0.5, 1), 120 + 20, 1e-3);
  crowd.set_layer(one, 0, {{.clip = kBend, .start = 0.5}, 0.5, Blend::add_from_rest});
  EXPECT_NEAR(degrees(0.75, 1), 120 + 25, 1e-3);
  crowd.set_layer(one, 1, {{.clip = kStride, .root_motion = RootMotion::travel}, 0.5, Blend::add});
  EXPECT_TRUE(near(root(3.25), {0, 0, 0.5}));
}

TEST_P(Blending, MorphWeightsBlend) {
  Rig rig = arm();
  rig.nodes[2].morph_weights = {0.25};
  rig.meshes = {{.node = 2, .positions = {{}}, .morph_targets = std::vector<MorphTarget>(1)}};
  rig.clips[0].tracks = {{2, Channel::morph_weights, Interpolation::linear, {0, 1}, {0.5, 1}}};
  start_with(rig);
  crowd.play(one, {.clip = 0, .fade = 1});
  crowd.set_layer(one, 0, {{0}, 0.5, Blend::add});
  crowd.set_time(0.5);
  EXPECT_TRUE(near(values_of<float>(crowd.pose(PoseOutput::morph_weights, device())[0]), {0.625}));
}

TEST_P(Blending, OfARandomRigMatchesDoubles) {
  const Rig rig = random_rig(7, 40, false, false);
  start_with(rig);
  crowd.play(one, {.clip = 0});
  crowd.play(one, {.clip = 1, .start = 0.25, .fade = 2});
  crowd.set_layer(one, 1, {.playback = {.clip = 0, .speed = 2}, .weight = 0.75, .mask = 0});
  constexpr double kTime = 0.6173;
  std::vector<exact::Local> right = exact::locals(rig, 0, kTime);
  exact::blend(right, exact::locals(rig, 1, 0.25 + kTime), kTime / 2);
  exact::blend(right, exact::locals(rig, 0, 2 * kTime), 0.75, rig.masks.data());
  EXPECT_TRUE(near(at(kTime), exact::palette(rig, right)));
}

TEST_P(Blending, RootMotionGoesOnFromThePlace) {
  crowd.set_place(one, {{10, 1, 0}, turned(1, 90), {2, 2, 2}});
  crowd.play(one, {.clip = kStride, .root_motion = RootMotion::travel});
  EXPECT_TRUE(near(root(2.5), {20, 1, 0}));
  EXPECT_TRUE(near(crowd.place(one).position, {20, 1, 0}));
  crowd.set_speed(one, 2);
  EXPECT_TRUE(near(root(3.5), {28, 1, 0}));
  crowd.set_place(one, {});
  EXPECT_TRUE(near(root(3.75), {0, 0, 1}));
  crowd.play(one, {});
  EXPECT_TRUE(near(root(9), {0, 0, 1}));
}

TEST_P(Blending, NoChangeWithAFadeMakesAJump) {
  const auto going = [](int clip) {
    return Playback{.clip = clip, .start = 0.3, .root_motion = RootMotion::travel, .fade = 0.9};
  };
  const std::vector<std::function<void()>> changes{
      [&] { crowd.play(one, going(kStride)); },
      [&] { crowd.play(one, going(kCorner)); },
      [&] { crowd.set_speed(one, 1.7); },
      [&] { crowd.set_layer(one, 1, {going(kStride), 0.6f}); },
      [&] { crowd.play(one, going(kStride)); },
      [&] { crowd.fade_layer(one, 1, 0.1f, 0.7); },
      [&] { crowd.set_layer(one, 2, {.playback = going(kHold), .mask = 0}); },
      [&] { crowd.set_place(one, crowd.place(one)); },
      [&] { crowd.play(one, {.fade = 1}); }};
  crowd.set_place(one, {{3, 0, -2}, turned(1, 30)});
  for (size_t i = 0; i < changes.size(); ++i) {
    const double time = 0.41 * static_cast<double>(i);
    const std::vector<float> before = at(time);
    const Transform place = crowd.place(one);
    changes[i]();
    EXPECT_TRUE(near(at(time), before)) << i;
    EXPECT_TRUE(near(crowd.place(one).position, place.position)) << i;
    EXPECT_TRUE(near(at(time + 1e-4), before, 1e-3)) << i;
  }
}

}  // namespace
}  // namespace twinbit::test
