#include <gmock/gmock.h>

#include "crowd/skin_oracle.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

class Bounds : public DeviceTest {
 protected:
  void expect_box(const Rig& rig, const Poses& poses, const std::vector<float>& corners) const {
    EXPECT_THAT(values_of<float>(pose_bounds(Model(rig), poses, device())),
                Pointwise(FloatNear(1e-4f), corners));
  }

  void expect_to_hold_all(const Model& model, const Poses& poses) const {
    const Array<float> boxes = pose_bounds(model, poses, device());
    const View<float> positions = skin(model, poses).positions;
    const int64_t numbers = positions.shape()[1] * 3;
    for (int64_t index = 0; index < positions.count(); ++index) {
      ASSERT_LE(boxes(index / numbers, 0, index % 3), positions.data()[index]);
      ASSERT_GE(boxes(index / numbers, 1, index % 3), positions.data()[index]);
    }
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Bounds);

TEST_P(Bounds, FollowEachJoint) {
  // Only a weight of 0 is on the last joint, so it counts for nothing.
  const Rig rig = rig_of({.positions = {{0, 0, 0}, {1, 1, 1}, {2, 0, 0}, {4, 1, 1}},
                          .influences = 2,
                          .joints = {0, 2, 0, 2, 1, 2, 1, 2},
                          .weights = {1, 0, 1, 0, 1, 0, 1, 0}},
                         3);
  const Matrix3x4 turned{{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, -2, 0}}};
  const Matrix3x4 far{{{1, 0, 0, 99}, {0, 1, 0, 99}, {0, 0, 1, 99}}};
  expect_box(rig, {palette_of({kUnmoved, turned, far})}, {-1, 0, -2, 1, 4, 1});
}

TEST_P(Bounds, TakeACompactPalette) {
  // It takes x to y, y to z and z to x.
  expect_box(rig_of({.positions = {{0, 0, 0}, {1, 2, 3}}}),
             {array_of<float>({1, 1, 8}, {0.5, 0.5, 0.5, 0.5, 1, 0, 0, 2})}, {1, 0, 0, 7, 2, 4});
}

TEST_P(Bounds, FollowTheMorphWeights) {
  Rig rig = rig_of({.positions = {{0, 0, 0}, {1, 1, 1}},
                    .morph_targets = {{.positions = {{4, 0, 0}, {4, 0, 0}}},
                                      {.positions = {{0, 0, 0}, {0, 2, 0}}}}});
  rig.nodes[0].morph_weights = {0, 1};
  const Array<float> palette = palette_of({kUnmoved});
  expect_box(rig, {palette, array_of<float>({1, 2}, {0, 0})}, {0, 0, 0, 1, 1, 1});
  expect_box(rig, {palette, array_of<float>({1, 2}, {-0.5, 0.5})}, {-2, 0, 0, -1, 2, 1});
  expect_box(rig, {palette}, {0, 0, 0, 1, 3, 1});
}

TEST_P(Bounds, OfAModelWithNoMeshesHoldItsJoints) {
  Rig rig = rig_of({}, 2);
  rig.meshes.clear();
  // The first is bound at (1, 2, 3), at twice the size. The second cannot be inverted.
  rig.skins[0].inverse_binds = {{{{0, 0.5, 0, -1}, {0, 0, 0.5, -1.5}, {0.5, 0, 0, -0.5}}}, {}};
  const Matrix3x4 moved{{{1, 0, 0, 5}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  expect_box(rig, {palette_of({kUnmoved, moved})}, {1, 0, 0, 5, 2, 3});
}

TEST_P(Bounds, HoldEveryVertexOfRandomMeshes) {
  detail::Random random(1);
  const auto plain = [&] { return draw(random, -1, 1); };
  for (const int influences : {1, 2, 4, 9}) {
    const Model model(random_rig(random, 2 * influences, influences, plain));
    expect_to_hold_all(model, random_poses(model, 19, plain));
  }
  for (const int top : {-60, -40, -20, 0, 20}) {
    const auto any_size = [&] { return draw_any_size(random, top); };
    const Model model(random_rig(random, 3, 2, [&] { return draw_any_size(random, top / 2); }));
    expect_to_hold_all(model, random_poses(model, 19, any_size));
    expect_to_hold_all(model, {drawn({19, 4, 8}, [&] { return draw_any_size(random, 0); })});
  }
}

// One point, whose joints all agree, leaves the box nothing but its allowance for rounding.
TEST_P(Bounds, AllowForRounding) {
  detail::Random random(2);
  for (const int joints : {1, 3, 7, 200}) {
    for (const float size : {1e-15f, 1e-3f, 1.f, 1e6f}) {
      const auto number = [&] { return draw(random, -size, size); };
      RigMesh mesh{.positions = {{number(), number(), number()}}, .influences = joints};
      for (int joint = 0; joint < joints; ++joint) {
        mesh.joints.push_back(joint);
        mesh.weights.push_back(draw(random, 0, 1));
        if (joint < 5) mesh.morph_targets.push_back({{{number(), number(), number()}}});
      }
      const Model model(rig_of(mesh, joints));
      const AnyView matrices = drawn({20, 3, 4}, number).add_axis(1, joints);
      expect_to_hold_all(model, {matrices, drawn({20, std::min(joints, 5)}, number)});
    }
  }
}

TEST_P(Bounds, OfNothingAreEmpty) {
  const Model model(rig_of({.positions = {{}}}));
  EXPECT_EQ(pose_bounds(model, {Array<float>({0, 1, 8})}, device()).shape(), Shape({0, 2, 3}));
}

TEST(BoundsErrors, NameWhatIsWrongAndWhatWouldBeRight) {
  const Model model(rig_of({.positions = {{}}}));
  const Poses poses{palette_of({kUnmoved})};
  EXPECT_TRUE(is_refused("pose_bounds: the palettes are float32 (0)",
                         [&] { pose_bounds(model, {View<float>()}); }));
  EXPECT_TRUE(is_refused("the boxes are float32 (1, 6), but must be float32 (1, 2, 3)",
                         [&] { pose_bounds({}, model, poses, Array<float>({1, 6})); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "the boxes are float64",
                         [&] { pose_bounds({}, model, poses, Array<double>({1, 2, 3})); }));
}

}  // namespace
}  // namespace twinbit::test
