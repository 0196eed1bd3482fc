#include <gmock/gmock.h>

#include "crowd/exact_pose.h"
#include "crowd/rigs.h"
#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/model.h"

namespace twinbit::test {
namespace {

using exact::degrees_about_z;
using exact::near;
using exact::origin;
using testing::ElementsAre;

class Pose : public DeviceTest {
 protected:
  std::vector<float> at(const Model& model, double time, const PoseOptions& options) const {
    return values_of<float>(pose(model, filled<double>({1}, time), options, device()));
  }

  static Model arm_with(std::vector<Track> tracks) {
    Rig rig = arm();
    rig.clips = {{"only", std::move(tracks)}};
    return Model(rig);
  }

  void expect_exact(const Rig& rig, double tolerance) const {
    const Model model(rig);
    const Array<double> times = array_of<double>({5}, {0, 0.3171, 0.9313, 1.4747, 1.9871});
    const PoseOptions options{.clip = 0, .loop = false};
    const std::vector<float> poses = values_of<float>(pose(model, times, options, device()));
    const size_t row = poses.size() / 5;
    for (size_t i = 0; i < 5; ++i) {
      const exact::Numbers right = exact::palette(rig, exact::locals(rig, 0, times.data()[i]));
      EXPECT_TRUE(near(std::span(poses).subspan(i * row, row), right, tolerance)) << i;
    }
    EXPECT_TRUE(poses == values_of<float>(pose(model, times, options, Device::open("reference"))));
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Pose);

TEST_P(Pose, TurnsAtASteadyRateTheShortWay) {
  const Model model(arm());
  EXPECT_NEAR(degrees_about_z(at(model, 0.5, {kRaise}), 0), 45, 1e-4);
  EXPECT_NEAR(degrees_about_z(at(model, 0.25, {kRaise}), 0), 22.5, 1e-4);
  EXPECT_TRUE(near(origin(at(model, 0.5, {kRaise}), 2), {std::sqrt(2.), std::sqrt(2.), 0}));
  EXPECT_NEAR(degrees_about_z(at(arm_with({turning(0, 2, 0, 200)}), 0.25, {0}), 0), -40, 1e-4);
  Track long_keys = turning(0, 2, 0, 90);
  for (int i = 0; i < 4; ++i) long_keys.values[i] *= 7;
  EXPECT_NEAR(degrees_about_z(at(arm_with({long_keys}), 0.25, {0}), 0), 22.5, 1e-4);
}

TEST_P(Pose, LoopsOrClamps) {
  const Model model(arm());
  EXPECT_EQ(at(model, 30 * 86'400 + 0.25, {kRaise}), at(model, 0.25, {kRaise}));
  EXPECT_EQ(at(model, -0.75, {kRaise}), at(model, 0.25, {kRaise}));
  EXPECT_NEAR(degrees_about_z(at(model, 7.25, {kRaise, false}), 0), 90, 1e-4);
  EXPECT_NEAR(degrees_about_z(at(model, -0.25, {kRaise, false}), 0), 0, 1e-4);
  EXPECT_TRUE(near(origin(at(model, 0.25, {}), 2), {2, 0, 0}));
}

TEST_P(Pose, FollowsTheRulesForKeys) {
  const auto x = [&](std::vector<Track> tracks, double time) {
    return at(arm_with(std::move(tracks)), time, {0, false})[3];
  };
  const Track jump = moving(0, {1, 2, 2, 4}, {1, 0, 0, 3, 0, 0, 7, 0, 0, 9, 0, 0});
  EXPECT_FLOAT_EQ(x({jump}, 0.5), 1);
  EXPECT_FLOAT_EQ(x({jump}, 1.5), 2);
  EXPECT_FLOAT_EQ(x({jump}, 2), 7);
  const Track step = moving(0, {0, 0.1f, 1}, {1, 0, 0, 3, 0, 0, 5, 0, 0}, Interpolation::step);
  EXPECT_EQ(x({step}, 0.09), 1);
  EXPECT_EQ(x({step}, 0.1f), 3);
  EXPECT_EQ(x({step}, 1), 5);
  EXPECT_EQ(x({jump, moving(0, {0}, {6, 0, 0})}, 3), 6);
  EXPECT_FLOAT_EQ(x({jump, moving(0, {}, {})}, 3), 8);
  EXPECT_FLOAT_EQ(x({moving(0, {-1, 1}, {0, 0, 0, 4, 0, 0})}, 0), 2);
  // x = t^3, from 0 to 2 s.
  const std::vector<float> cube{0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0, 0, 0};
  EXPECT_NEAR(x({moving(0, {0, 2}, cube, Interpolation::cubic_spline)}, 1.5), 3.375, 1e-5);
}

TEST_P(Pose, TravelsByRootMotion) {
  const Model model(arm());
  const auto root = [&](int clip, double time, RootMotion motion) {
    return origin(at(model, time, {.clip = clip, .root_motion = motion}), 0);
  };
  EXPECT_TRUE(near(root(kStride, 2.5, RootMotion::travel), {0, 0, 5}));
  EXPECT_TRUE(near(root(kStride, -1.5, RootMotion::travel), {0, 0, -3}));
  EXPECT_TRUE(near(root(kStride, 2.5, RootMotion::as_authored), {0, 0, 1}));
  EXPECT_TRUE(near(root(kStride, 2.5, RootMotion::in_place), {0, 0, 0}));
  // Round a square.
  EXPECT_TRUE(near(root(kCorner, 1.5, RootMotion::travel), {1, 0, 2}));
  EXPECT_TRUE(near(root(kCorner, 2.5, RootMotion::travel), {2, 0, 1}));
  EXPECT_TRUE(near(root(kCorner, 403, RootMotion::travel), {2, 0, 0}, 1e-3));

  const Model swaying = arm_with({moving(0, {0, 0.5, 1}, {0, 0, 0, 0.25, 0.5, 1.5, 0, 0, 2})});
  EXPECT_TRUE(near(origin(at(swaying, 3.5, {0, true, RootMotion::in_place}), 0), {0.25, 0.5, 0.5}));
}

TEST_P(Pose, KeepsShearAndMirrors) {
  Rig rig = arm();
  rig.clips.resize(1);
  rig.nodes[1].matrix = Matrix3x4{{{-1, 2, 0, 1}, {0.5, 1, 0, 0}, {0, 0, 3, 0}}};
  const Model model(rig);
  const std::vector<float> raised = at(model, 1, {kRaise, false});
  EXPECT_TRUE(near(std::span(raised).last(12), {-0.5, -1, 0, -0.5, -1, 2, 0, 0, 0, 0, 3, 0}));
  EXPECT_FALSE(model.summary().allows_compact);
  EXPECT_TRUE(is_refused("compact", [&] { at(model, 0, {.output = PoseOutput::compact}); }));
}

TEST_P(Pose, AnimatesMorphWeights) {
  Rig rig = arm();
  rig.nodes[1].morph_weights = {0.5, 0.25, 0, 0, 1};
  rig.nodes[2].morph_weights = {0.75};
  rig.meshes = {{.node = 1, .positions = {{}}, .morph_targets = std::vector<MorphTarget>(5)},
                {.node = 2, .positions = {{}}, .morph_targets = std::vector<MorphTarget>(1)}};
  rig.clips[0].tracks = {
      {1, Channel::morph_weights, Interpolation::linear, {0, 1}, {0, 1, 2, 3, 4, 1, 0, 2, 7, 0}}};
  const Model model(rig);
  EXPECT_THAT(model.morphed_nodes(), ElementsAre(1, 2));
  PoseOptions options{.output = PoseOutput::morph_weights};
  EXPECT_TRUE(near(at(model, 0.25, options), {0.5, 0.25, 0, 0, 1, 0.75}));
  options.clip = 0;
  EXPECT_TRUE(near(at(model, 0.25, options), {0.25, 0.75, 2, 4, 3, 0.75}));
}

TEST_P(Pose, OfRandomRigsMatchesDoubles) {
  for (int seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Rig rig = random_rig(seed, seed * seed, false, seed % 2 == 0);
    if (seed == 5) {
      rig.nodes.push_back({.matrix = Matrix3x4{{{1, 0.5, 0, 1}, {0, -1, 0, 2}, {0, 0, 1, 3}}}});
      rig.nodes[24].parent = 25;
      rig.masks.clear();
    }
    expect_exact(rig, 1e-5);
  }
}

TEST_P(Pose, OfThousandsOfJointsMatchesDoubles) {
  for (const int joints : {1024, 4000}) {
    SCOPED_TRACE(joints);
    expect_exact(random_rig(1, joints, false, false), 1e-5);
    // Each level may add a rounding error.
    expect_exact(random_rig(2, joints, true, false), joints * 6e-8);
  }
}

TEST_P(Pose, ACompactPaletteMatchesTheMatrices) {
  const Rig rig = random_rig(3, 30, false, true);
  const std::vector<float> compact =
      at(Model(rig), 0.7313, {.clip = 0, .output = PoseOutput::compact});
  std::vector<float> matrices;
  for (auto c = compact.begin(); c != compact.end(); c += 8) {
    const exact::Local local{{{c + 4, c + 7}, {c, c + 4}, exact::Numbers(3, c[7])}};
    EXPECT_NEAR(exact::dot(local[1], local[1]), 1, 1e-5);
    for (const double number : exact::matrix_of(local)) matrices.push_back(number);
  }
  EXPECT_TRUE(near(matrices, exact::palette(rig, exact::locals(rig, 0, 0.7313))));
  EXPECT_FALSE(Model(random_rig(3, 30, false, false)).summary().allows_compact);
}

TEST_P(Pose, RefusesBadArguments) {
  const Model model(arm());
  EXPECT_TRUE(is_refused("clip", [&] { at(model, 0, {5}); }));
  EXPECT_TRUE(is_refused("clip", [&] { at(model, 0, {-2}); }));
  EXPECT_TRUE(is_refused("time", [&] { at(model, NAN, {0}); }));
  EXPECT_TRUE(is_refused("time", [&] { at(model, 2e9, {0}); }));
  EXPECT_THROW(pose(model, filled<int32_t>({1}, 0), {}, device()), Error);
  EXPECT_THROW(pose(model, filled<float>({1, 1}, 0), {}, device()), Error);
  EXPECT_THROW(pose(device(), model, filled<float>({1}, 0), Array<float>({1, 2, 3, 4})), Error);
  EXPECT_EQ(pose(model, Array<float>({0}), {}, device()).shape(), Shape({0, 3, 3, 4}));
}

TEST(Model, RefusesToMoveANodeThatShears) {
  Rig rig = arm();
  rig.nodes[1].matrix = Matrix3x4{{{1, 2, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  EXPECT_TRUE(is_refused("shears", [&] { Model{rig}; }));
}

TEST(Model, MeasuresRootMotionFromWhereItStands) {
  const Model model(arm());
  EXPECT_EQ(model.summary().clips[kStride].root, 0);
  EXPECT_TRUE(near(model.root_motion(kStride, 0.25, 2.75).position, {0, 0, 5}));
  const Transform corner = model.root_motion(kCorner, 1, 2);
  EXPECT_TRUE(near(corner.position, {0, 0, 2}));
  EXPECT_NEAR(corner.rotation[1] / corner.rotation[3], 1, 1e-5);
  EXPECT_TRUE(is_refused("clip", [&] { model.root_motion(9, 0, 1); }));
}

TEST(Model, OptionsChooseThePalette) {
  Rig rig = arm();
  rig.nodes.push_back({"sword", 0});
  rig.nodes.push_back({"unused", 2});
  rig.masks.clear();
  rig.skins.push_back({"glove", {2, 1}});
  rig.meshes = {{"sword", 3, -1, {{}}},
                {"sleeve", 0, 0, {{}, {}}, {}, {}, 1, {1, 1}, {1, 1}},
                {"glove", 0, 1, {{}}, {}, {}, 1, {0}, {1}}};
  const Model model(rig);
  const auto nodes = [&](const ModelOptions& options) {
    const Model chosen = model.with(options);
    std::vector<int> list;
    for (const PaletteEntry& entry : chosen.palette()) list.push_back(entry.node);
    return list;
  };
  EXPECT_THAT(nodes({}), ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_THAT(nodes({.meshes = {{"sword", "glove"}}}), ElementsAre(2, 1, 3));
  EXPECT_THAT(nodes({.skin = 1}), ElementsAre(2, 1));
  EXPECT_THAT(nodes({.used_joints_only = true}), ElementsAre(1, 2, 3));
  EXPECT_THAT(nodes({.skin = 1, .attachments = {"unused"}}), ElementsAre(2, 1, 4));
  EXPECT_EQ(model.summary().nodes, 4);
  EXPECT_EQ(model.summary().levels, 3);
  EXPECT_EQ(model.summary().vertices, 4);
  EXPECT_EQ(model.summary().clips[kHold].moving_tracks, 0);
  EXPECT_EQ(pose_shape(model, PoseOutput::compact, 9), Shape({9, 6, 8}));
  EXPECT_TRUE(is_refused("shield", [&] { nodes({.meshes = {{"shield"}}}); }));
  EXPECT_TRUE(is_refused("skin", [&] { nodes({.skin = 2}); }));
  EXPECT_TRUE(is_refused("tail", [&] { nodes({.attachments = {"tail"}}); }));
}

}  // namespace
}  // namespace twinbit::test
