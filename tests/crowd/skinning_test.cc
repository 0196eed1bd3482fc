#include <gmock/gmock.h>

#include "crowd/skin_oracle.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

constexpr float kHalfRoot = 0.70710678f;
// A quarter turn about z, and then 10 along x.
constexpr Matrix3x4 kTurned{{{0, -1, 0, 10}, {1, 0, 0, 0}, {0, 0, 1, 0}}};

Matrix3x4 scaling(float x, float y, float z) {
  return {{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}}};
}

void expect_near(const AnyView& found, const std::vector<float>& wanted) {
  EXPECT_THAT(values_of<float>(found), Pointwise(FloatNear(1e-6f), wanted));
}

class Skinning : public DeviceTest {
 protected:
  Skinned skinned(const Rig& rig, const std::vector<Matrix3x4>& palette,
                  const AnyView& weights = {}) const {
    return skin(Model(rig), {palette_of(palette), weights}, device());
  }

  View<float> normal_under(const Matrix3x4& matrix, const Point& normal) const {
    return skinned(rig_of({.positions = {{}}, .normals = {normal}}), {matrix}).normals;
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Skinning);

TEST_P(Skinning, ARigidMeshFollowsItsNode) {
  const Skinned posed =
      skinned(rig_of({.positions = {{1, 2, 3}}, .normals = {{5, 0, 0}}}), {kTurned});
  expect_near(posed.positions, {8, 1, 3});
  expect_near(posed.normals, {0, 1, 0});
}

TEST_P(Skinning, WeightsAreDividedByTheirSum) {
  // Halves; a joint that comes twice; and no weight at all, which leaves the first joint.
  const Rig rig = rig_of({.positions = {{2, 0, 0}, {2, 0, 0}, {2, 0, 0}},
                          .normals = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}},
                          .influences = 3,
                          .joints = {0, 1, 0, 1, 0, 1, 1, 0, 0},
                          .weights = {7, 7, 0, 1, 1, 2, 0, 0, 0}},
                         2);
  const Skinned posed = skinned(rig, {kUnmoved, kTurned});
  expect_near(posed.positions, {6, 1, 0, 8, 1.5, 0, 10, 2, 0});
  expect_near(posed.normals, {kHalfRoot, kHalfRoot, 0, 0.31622777f, 0.9486833f, 0, 0, 1, 0});
}

TEST_P(Skinning, AJointThatNothingFollowsMayBeLeftOut) {
  const Rig rig =
      rig_of({.positions = {{2, 0, 0}}, .influences = 2, .joints = {0, 2}, .weights = {0, 1}}, 3);
  const Model model(rig, {.used_joints_only = true});
  expect_near(skin(model, {palette_of({kTurned})}, device()).positions, {10, 2, 0});
}

TEST_P(Skinning, NormalsGoByTheInverseTranspose) {
  expect_near(normal_under(scaling(3, 4, 1), {1, 1, 0}), {0.8f, 0.6f, 0});
  expect_near(normal_under(scaling(-3, 4, 1), {1, 1, 0}), {-0.8f, 0.6f, 0});
  expect_near(normal_under(scaling(-1, -1, -1), {0, 0, 1}), {0, 0, -1});
  // x gains y, so the wall x = 0 comes to lie along x = y.
  expect_near(normal_under({{{1, 1, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, {1, 0, 0}),
              {kHalfRoot, -kHalfRoot, 0});
}

TEST_P(Skinning, NormalsAreAccurateAtAnyScale) {
  for (const float size : {0x1p-60f, 1e-12f, 1e-4f, 100.f, 1e12f, 0x1p98f})
    expect_near(normal_under(scaling(3 * size, 4 * size, size), {1, 1, 0}), {0.8f, 0.6f, 0});
  expect_near(normal_under(scaling(3e-4f, 4e-4f, 100), {1, 1, 0}), {0.8f, 0.6f, 0});
  expect_near(normal_under(scaling(300, -400, 1e-4f), {1, 1, 0}), {0.8f, -0.6f, 0});
  expect_near(normal_under(scaling(1e-4f, 1e-4f, 100), {0, 0, 1}), {0, 0, 1});
}

TEST_P(Skinning, AFlattenedMeshFacesAlongItsLostAxis) {
  expect_near(normal_under(scaling(1, 1, 0), {0.6f, 0, -0.8f}), {0, 0, -1});
  // At any angle, though the determinant is then only rounding error.
  for (int step = 1; step < 20; ++step) {
    const Point axis{std::cos(0.3f * static_cast<float>(step)) * 0.6f,
                     std::sin(0.3f * static_cast<float>(step)) * 0.6f, 0.8f};
    Matrix3x4 flattening = kUnmoved;
    for (int cell = 0; cell < 9; ++cell)
      flattening[cell / 3][cell % 3] -= axis[cell / 3] * axis[cell % 3];
    expect_near(normal_under(flattening, {0, 0, 1}), {axis[0], axis[1], axis[2]});
  }
}

TEST_P(Skinning, ANormalThatLosesItsDirectionStaysAsItWas) {
  expect_near(normal_under(scaling(0, 0, 0), {0.6f, 0, 0.8f}), {0.6f, 0, 0.8f});
  expect_near(normal_under(scaling(2, 0, 0), {0.6f, 0, 0.8f}), {0.6f, 0, 0.8f});
  const Rig rig = rig_of(
      {.positions = {{}}, .normals = {{1, 0, 0}}, .morph_targets = {{.normals = {{-1, 0, 0}}}}});
  expect_near(skinned(rig, {kTurned}, filled<float>({1, 1}, 1)).normals, {0, 1, 0});
}

TEST_P(Skinning, MorphsComeBeforeTheJoints) {
  Rig rig = rig_of({.positions = {{1, 0, 0}},
                    .normals = {{1, 0, 0}},
                    .morph_targets = {{{{2, 0, 0}}, {{0, 2, 0}}}, {{{0, 0, 4}}, {}}}});
  rig.nodes[0].morph_weights = {0, 0.25};
  const Skinned posed = skinned(rig, {kTurned}, array_of<float>({1, 2}, {0.5, -1}));
  expect_near(posed.positions, {10, 2, -4});
  expect_near(posed.normals, {-kHalfRoot, kHalfRoot, 0});
  expect_near(skinned(rig, {kTurned}).positions, {10, 1, 1});
}

TEST_P(Skinning, MissingNormalsAreTheMeanOfTheTrianglesByArea) {
  // A fold along y, of areas 3 facing +z and 4 facing +x. The last vertex is in no triangle.
  RigMesh mesh{.positions = {{0, 0, 0}, {0, 2, 0}, {-3, 0, 0}, {0, 0, -4}, {9, 9, 9}},
               .triangles = {{0, 1, 2}, {0, 3, 1}}};
  expect_near(skinned(rig_of(mesh), {kUnmoved}).normals,
              {0.8f, 0, 0.6f, 0.8f, 0, 0.6f, 0, 0, 1, 1, 0, 0, 0, 1, 0});

  mesh.morph_targets = {{.positions = {{}, {}, {}, {4, 0, 4}, {}}}};  // It unfolds.
  expect_near(skinned(rig_of(mesh), {kUnmoved}, filled<float>({1, 1}, 1)).normals,
              {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0});

  mesh.normals = {{1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
  expect_near(skinned(rig_of(mesh), {kUnmoved}).normals.select(1, 1), {0.8f, 0, 0.6f});
}

TEST_P(Skinning, ACompactPaletteScalesTurnsAndMoves) {
  const Model model(rig_of({.positions = {{1, 2, 3}}, .normals = {{1, 0, 0}}}));
  // A quarter turn about z; and a third of a turn that takes x to y, y to z and z to x, mirrored.
  const Array<float> palettes = array_of<float>(
      {2, 1, 8}, {1e-17f, 0, kHalfRoot, kHalfRoot, 1, 0, 0, 0.5, 0.5, 0.5, 0.5, 0.5, 0, 0, 1, -2});
  const Skinned posed = skin(model, {palettes}, device());
  expect_near(posed.positions, {0, 0.5, 1.5, -6, -2, -3});
  expect_near(posed.normals, {0, 1, 0, 0, -1, 0});
}

TEST_P(Skinning, RandomMeshesMatchDoubles) {
  detail::Random random(1);
  const auto number = [&] { return draw(random, -1, 1); };
  for (const int influences : {1, 2, 4, 5, 8, 33}) {
    const Model model(random_rig(random, 3 * influences, influences, number));
    const Poses poses = random_poses(model, 3, number);
    const Skinned posed = skin(model, poses, device());
    for (int character = 0; character < 3; ++character) {
      const std::vector<ExactVertex> exact = exact_skin(model, poses, character);
      ASSERT_EQ(posed.positions.shape(), Shape({3, std::ssize(exact), 3}));
      for (int index = 0; index < std::ssize(exact) * 3; ++index) {
        const ExactVertex& wanted = exact[index / 3];
        EXPECT_NEAR(posed.positions(character, index / 3, index % 3), wanted.position[index % 3],
                    1e-6);
        EXPECT_NEAR(posed.normals(character, index / 3, index % 3), wanted.normal[index % 3],
                    2e-7 * (1 + wanted.sensitivity));
      }
    }
  }
}

TEST_P(Skinning, NumbersOfAnySizeRunCleanAndGiveUnitNormals) {
  detail::Random random(2);
  for (const int top : {-60, -40, -20, 0, 40, 0, 70}) {
    const Model model(random_rig(random, 5, 3, [&] { return draw_any_size(random, 20); }));
    const Array<float> compact = drawn({20, 6, 8}, [&] { return draw_any_size(random, 0); });
    const AnyView matrices =
        random_poses(model, 20, [&] { return draw_any_size(random, top); }).palettes;
    for (const AnyView& palettes : {matrices, AnyView(compact)}) {
      const Poses poses{palettes, drawn({20, 5}, [&] { return draw_any_size(random, 10); })};
      const Skinned posed = skin(model, poses, device());
      const Skinned defined = skin(model, poses, Device::open("reference"));
      EXPECT_EQ(hash(posed.positions), hash(defined.positions));
      EXPECT_EQ(hash(posed.normals), hash(defined.normals));
      for (const float* n = posed.normals.data(); n < &posed.normals.elements().back(); n += 3)
        ASSERT_NEAR(length_of({n[0], n[1], n[2]}), 1, 3e-7);
    }
  }
}

TEST_P(Skinning, AMeshHasTheSameBitsBesideAnyOthers) {
  detail::Random random(3);
  const auto number = [&] { return draw(random, -1, 1); };
  Rig rig = random_rig(random, 9, 4, number);
  const Poses poses = random_poses(Model(rig), 2, number);
  const Skinned before = skin(Model(rig), poses, device());
  rig.meshes.insert(rig.meshes.begin(), {.node = rig.meshes[2].node, .positions = {{}, {}, {}}});
  rig.meshes[0].morph_targets.resize(2);
  const Model model(rig);
  ASSERT_EQ(model.morphed_nodes().size(), 2U);
  // The nodes of the weights may now come in another order.
  const Array<float> weights({2, 5});
  const int shift = model.morphed_nodes()[0] == rig.meshes[0].node ? 2 : 0;
  for (int index = 0; index < 10; ++index)
    weights(index / 5, (index + shift) % 5) = View<float>(poses.morph_weights).data()[index];
  const Skinned after = skin(model, {poses.palettes, weights}, device());
  const int64_t end = after.positions.shape()[1];
  EXPECT_EQ(hash(after.positions.slice(1, 3, end)), hash(before.positions));
  EXPECT_EQ(hash(after.normals.slice(1, 3, end)), hash(before.normals));
}

TEST_P(Skinning, WritesIntoAVertexBufferOnAStream) {
  detail::Random random(4);
  const auto number = [&] { return draw(random, -1, 1); };
  const Model model(random_rig(random, 4, 2, number));
  const Poses poses = random_poses(model, 2000, number);  // Too many for `overlap` to follow.
  const Skinned wanted = skin(model, poses);
  const int64_t vertices = wanted.positions.shape()[1];
  const int64_t count = GetParam() == "reference" ? 3 : 2000;
  const AnyView buffer = filled<float>({count, vertices, 8}, 7).to(device()).flip(0);
  const Poses there{poses.palettes.slice(0, 0, count).to(device()),
                    poses.morph_weights.slice(0, 0, count).to(device())};
  const Stream stream(device());

  skin(stream, model, there, {.positions = buffer.slice(2, 5, 8)});
  stream.wait();
  EXPECT_EQ(hash(buffer.slice(2, 5, 8)), hash(wanted.positions.slice(0, 0, count)));
  EXPECT_EQ(hash(buffer.slice(2, 0, 5)), hash(filled<float>({count, vertices, 5}, 7)));

  skin(stream, model, there, {buffer.slice(2, 0, 3), buffer.slice(2, 5, 8)});
  stream.wait();
  EXPECT_EQ(hash(buffer.slice(2, 0, 3)), hash(wanted.positions.slice(0, 0, count)));
  EXPECT_EQ(hash(buffer.slice(2, 5, 8)), hash(wanted.normals.slice(0, 0, count)));
  EXPECT_EQ(hash(buffer.slice(2, 3, 5)), hash(filled<float>({count, vertices, 2}, 7)));
}

TEST_P(Skinning, NoCharactersOrNoVerticesGiveEmptyResults) {
  const Model model(rig_of({.positions = {{}, {}}}));
  EXPECT_EQ(skin(model, {Array<float>({0, 1, 3, 4})}, device()).normals.shape(), Shape({0, 2, 3}));
  Rig bare = rig_of({}, 2);
  bare.meshes.clear();
  EXPECT_EQ(skinned(bare, {kUnmoved, kUnmoved}).positions.shape(), Shape({1, 0, 3}));
}

TEST(SkinningErrors, NameWhatIsWrongAndWhatWouldBeRight) {
  const Model model(rig_of({.positions = {{}, {}, {}, {}}, .morph_targets = {{}}}));
  const Array<float> palettes = palette_of({kUnmoved});
  const Array<float> room({1, 4, 5});
  const auto into = [&](const Skinned& skinned) {
    return [&, skinned] { skin({}, model, {palettes}, skinned); };
  };
  EXPECT_TRUE(is_refused(
      "skin: the palettes are float32 (1, 2, 3, 4), but this model's are float32 (N, 1, 3, 4) or "
      "(N, 1, 8)",
      [&] { skin(model, {palette_of({kUnmoved, kUnmoved})}); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "the palettes are float64",
                         [&] { skin(model, {Array<double>({1, 1, 8})}); }));
  EXPECT_TRUE(is_refused("the morph weights are float32 (1, 0), but must be float32 (1, 1)",
                         [&] { skin(model, {palettes, Array<float>({1, 0})}); }));
  EXPECT_TRUE(is_refused("the positions are float32 (1, 4, 5), but must be float32 (1, 4, 3)",
                         into({room})));
  EXPECT_TRUE(is_refused("the normals are float32 (1, 4, 5)", into({room.slice(2, 0, 3), room})));
  EXPECT_TRUE(is_refused("the positions overlap the normals",
                         into({room.slice(2, 0, 3), room.slice(2, 2, 5)})));
  EXPECT_TRUE(is_refused("the positions overlap the poses", into({palettes.reshape({1, 4, 3})})));
}

}  // namespace
}  // namespace twinbit::test
