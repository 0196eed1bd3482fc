#include <limits>

#include "io/gltf/gltf_test.h"

namespace twinbit::test {
namespace {

using GltfAnimationTest = GltfTest;
using testing::FloatNear;
using testing::Pointwise;

/// One clip, "move", of one channel of node 0. The mesh there has two morph targets.
GltfParts animated(std::string_view path, const Floats& times, const Floats& values,
                   std::string_view interpolation = "LINEAR") {
  GltfParts model{.primitives = R"({"attributes":{"POSITION":0},"targets":[{},{}]})",
                  .more = fmt::format(
                      R"(,"animations":[{{"name":"move","samplers":[{{"input":1,"output":2,)"
                      R"("interpolation":"{}"}}],"channels":[{{"sampler":0,"target":{{"node":0,)"
                      R"("path":"{}"}}}}]}}])",
                      interpolation, path)};
  const int components = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
  model.add(bytes_of(times), 5126, "SCALAR", std::ssize(times));
  model.add(bytes_of(values), 5126, components == 1 ? "SCALAR" : fmt::format("VEC{}", components),
            std::ssize(values) / components);
  return model;
}

TEST_F(GltfAnimationTest, KeepsTheKeysOfEachPathAndInterpolation) {
  struct Case {
    const char* path;
    const char* name;
    Track track;
  };
  const std::vector<Case> cases = {
      {"translation",
       "STEP",
       {0, Channel::position, Interpolation::step, {.1, .1}, {1, 2, 3, 4, 5, 6}}},
      {"scale", "LINEAR", {0, Channel::scale, Interpolation::linear, {}, {}}},
      {"rotation",
       "CUBICSPLINE",
       {0,
        Channel::rotation,
        Interpolation::cubic_spline,
        {2},
        {0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0}}},
      {"weights",
       "LINEAR",
       {0, Channel::morph_weights, Interpolation::linear, {0, 7}, {1, 2, 3, 4}}},
      {"weights",
       "CUBICSPLINE",
       {0, Channel::morph_weights, Interpolation::cubic_spline, {1}, {1, 2, 3, 4, 5, 6}}}};
  for (const auto& [path, name, expected] : cases) {
    const Clip clip =
        rig_of(saved(animated(path, expected.times, expected.values, name))).clips.at(0);
    EXPECT_EQ(clip.name, "move");
    const Track& track = clip.tracks.at(0);
    EXPECT_EQ(track.channel, expected.channel) << path;
    EXPECT_EQ(track.interpolation, expected.interpolation) << path;
    EXPECT_EQ(track.times, expected.times) << path;
    EXPECT_EQ(track.values, expected.values) << path;
  }
}

TEST_F(GltfAnimationTest, ReadsQuantisedRotations) {
  GltfParts model = animated("rotation", {0}, {0, 0, 0, 1});
  model.add(octets({0x80, 0x81, 0, 127}), 5120, "VEC4", 1, true);
  const Rig rig = rig_of(replaced(saved(model), R"("output":2)", R"("output":3)"));
  EXPECT_EQ(rig.clips.at(0).tracks.at(0).values, (Floats{-1, -1, 0, 1}));
}

TEST_F(GltfAnimationTest, ReadsAFileOfClipsAlone) {
  GltfParts model = animated("scale", {0}, {1, 2, 3});
  model.nodes = R"({"name":"hips"})";
  const Rig rig = rig_of(replaced(saved(model), R"(,"interpolation":"LINEAR")", ""));
  EXPECT_TRUE(rig.meshes.empty());
  EXPECT_EQ(rig.clips.at(0).tracks.at(0).interpolation, Interpolation::linear);
}

TEST_F(GltfAnimationTest, PassesOverChannelsThatMoveNothing) {
  const std::string json = saved(animated("weights", {0}, {1, 2}));
  EXPECT_EQ(rig_of(json).clips.at(0).tracks.size(), 1);
  EXPECT_TRUE(rig_of(replaced(json, R"("node":0,)", "")).clips.at(0).tracks.empty());
  EXPECT_TRUE(rig_of(replaced(json, "weights", "pointer")).clips.at(0).tracks.empty());
  EXPECT_TRUE(rig_of(replaced(json, R"("mesh":0)", "")).clips.at(0).tracks.empty());
}

TEST_F(GltfAnimationTest, SplitsTheMatrixOfANodeThatMoves) {
  GltfParts model = animated("translation", {0}, {1, 2, 3});
  const auto with_axes = [&](std::string_view axes) {
    model.nodes = fmt::format(R"({{"matrix":[{},7,8,9,1]}})", axes);
    return saved(model);
  };
  const RigNode node = rig_of(with_axes("0,2,0,0, -3,0,0,0, 0,0,4,0")).nodes.at(0);
  EXPECT_FALSE(node.matrix);
  EXPECT_EQ(node.rest.position, (Vector{7, 8, 9}));
  EXPECT_EQ(node.rest.scale, (Vector{2, 3, 4}));
  EXPECT_THAT(node.rest.rotation, Pointwise(FloatNear(1e-7), Floats{0, 0, M_SQRT1_2, M_SQRT1_2}));
  EXPECT_EQ(rig_of(with_axes("-2,0,0,0, 0,1,0,0, 0,0,1,0")).nodes[0].rest.scale,
            (Vector{-2, 1, 1}));

  // The quaternions (4,2,2,1), (2,4,1,2) and (1,2,4,2), over 5; their matrices are scaled by 25.
  const std::vector<std::pair<const char*, Floats>> turns = {
      {"9,20,12,0, 12,-15,16,0, 20,0,-15,0", {.8, .4, .4, .2}},
      {"-9,20,-12,0, 12,15,16,0, 20,0,-15,0", {.4, .8, .2, .4}},
      {"-15,20,0,0, -12,-9,20,0, 16,12,15,0", {.2, .4, .8, .4}}};
  for (const auto& [axes, rotation] : turns) {
    EXPECT_THAT(rig_of(with_axes(axes)).nodes[0].rest.rotation,
                Pointwise(FloatNear(1e-7), rotation));
  }
  for (const char* axes : {"1,0,0,0, 1,1,0,0, 0,0,1,0", "1,0,0,0, 0,0,0,0, 0,0,1,0"}) {
    EXPECT_TRUE(rig_fails(with_axes(axes), "animations[0] moves nodes[0], whose matrix shears"));
  }
}

TEST_F(GltfAnimationTest, NamesThePlaceOfAFault) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<GltfParts, std::string_view>> models = {
      {animated("weights", {0, 2, 1}, Floats(6)), "samplers[0].input goes back in time: key 2"},
      {animated("weights", {0, 1}, Floats(3)), "output has 3 elements, but its 2 keys need 4"},
      {animated("scale", {0}, Floats(3), "CUBICSPLINE"), "has 1 elements, but its 1 keys need 3"},
      {animated("scale", {nan}, Floats(3)), "accessors[1] holds NaN"},
      {animated("scale", {0}, {1, nan, 1}), "accessors[2] holds NaN"},
      {animated("rotation", {0, 1}, {0, 0, 0, 1, 0, 0, 0, 0}), "output is all zeros at key 1"},
      {animated("scale", {0}, Floats(3), "SMOOTH"), R"(interpolation is "SMOOTH", but must be)"}};
  for (const auto& [model, words] : models) EXPECT_TRUE(rig_fails(saved(model), words)) << words;

  const std::vector<std::array<std::string_view, 3>> edits = {
      {R"("node":0)", R"("node":1)", "animations[0].channels[0].target.node is 1, which is out"},
      {R"("sampler":0)", R"("sampler":1)", "channels[0].sampler is 1, which is out of range"},
      {R"("input":1)", R"("input":3)", "samplers[0].input is 3, which is out of range"},
      {R"("output":2,)", "", "samplers[0].output is missing"},
      {"scale", "rotation", R"(output must be VEC4, but accessors[2] is "VEC3")"}};
  for (const auto& [from, to, words] : edits) {
    EXPECT_TRUE(rig_fails(replaced(saved(animated("scale", {0}, {1, 1, 1})), from, to), words));
  }
}

}  // namespace
}  // namespace twinbit::test
