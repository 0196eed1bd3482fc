#include <limits>

#include "io/gltf/gltf_test.h"

namespace twinbit::test {
namespace {

using ReadRigTest = GltfTest;
using testing::ElementsAre;
using testing::Field;

std::string repeated(std::string_view item, int count) {
  std::string list(item);
  for (int index = 1; index < count; ++index) list.append(",").append(item);
  return list;
}

/// Two sets of influences, of which the second has normalised bytes for weights.
GltfParts skinned() {
  GltfParts model{.primitives = R"({"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,
                                                  "JOINTS_1":3,"WEIGHTS_1":4}})",
                  .nodes = R"({"mesh":0,"skin":1},{},{})",
                  .more = R"(,"skins":[{"name":"bare","joints":[2]},
                                       {"joints":[2,1],"inverseBindMatrices":5}])"};
  model.add(octets({0, 1, 9, 9, 1, 0, 0, 0, 0, 0, 0, 0}), 5121, "VEC4", 3);
  model.add(floats({.5, .25, 0, -1e-8, 1, 0, 0, 0, 0, 0, 0, 0}), 5126, "VEC4", 3);
  model.add(little(2, {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}), 5123, "VEC4", 3);
  model.add(octets({51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255}), 5121, "VEC4", 3, true);
  model.add(floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) +
                floats({1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 1}),
            5126, "MAT4", 2);
  return model;
}

GltfParts morphed() {
  GltfParts model{.primitives = R"({"attributes":{"POSITION":0},
                                    "targets":[{"POSITION":1},{"NORMAL":0,"TANGENT":1}]},
                                   {"attributes":{"POSITION":0}})",
                  .mesh = R"(,"weights":[0.25,0.5])",
                  .nodes = R"({"mesh":0},{"mesh":0,"weights":[1,2]},{})"};
  model.add(floats({1, 2, 3, 4, 5, 6, 7, 8, 9}), 5126, "VEC3", 3);
  return model;
}

TEST_F(ReadRigTest, KeepsEveryNodeAsItIsWritten) {
  const Rig rig = rig_of(saved(
      {.nodes = R"({"name":"hand","translation":[1,2,3],"rotation":[0,0,2,0],"scale":[4,0,-6]},
                   {"children":[0],"matrix":[1,2,3,0, 4,5,6,0, 7,8,9,0, 10,11,12,1]},{})",
       .more = R"(,"scenes":[{"nodes":[2]}])"}));
  ASSERT_EQ(rig.nodes.size(), 3);
  EXPECT_EQ(rig.nodes[0].name, "hand");
  EXPECT_EQ(rig.nodes[0].parent, 1);
  EXPECT_THAT(rig.nodes[0].rest.position, ElementsAre(1, 2, 3));
  EXPECT_THAT(rig.nodes[0].rest.rotation, ElementsAre(0, 0, 2, 0));
  EXPECT_THAT(rig.nodes[0].rest.scale, ElementsAre(4, 0, -6));
  EXPECT_FALSE(rig.nodes[0].matrix);
  EXPECT_EQ(rig.nodes[1].parent, -1);
  EXPECT_EQ(rig.nodes[1].matrix, (Matrix3x4{{{1, 4, 7, 10}, {2, 5, 8, 11}, {3, 6, 9, 12}}}));
  EXPECT_THAT(rig.nodes[2].rest.rotation, ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(rig.nodes[2].rest.scale, ElementsAre(1, 1, 1));
}

TEST_F(ReadRigTest, TakesTheScenesMeshesByNodeAndThenPrimitive) {
  const Rig rig = rig_of(saved(
      {.primitives = R"({"attributes":{"POSITION":0,"NORMAL":0}},{"attributes":{"NORMAL":0}},
                        {"attributes":{"POSITION":0},"mode":3})",
       .mesh = R"(,"name":"blade")",
       .nodes = R"({"mesh":0},{"mesh":0,"name":"spare"},{"mesh":0,"name":"sword","children":[0]})",
       .more = R"(,"scene":1,"scenes":[{"nodes":[1]},{"nodes":[2]}])"}));
  const auto is = [](const char* name, int node, const Triangles& triangles) {
    return AllOf(Field(&RigMesh::name, name), Field(&RigMesh::node, node),
                 Field(&RigMesh::skin, -1), Field(&RigMesh::triangles, triangles),
                 Field(&RigMesh::positions, Vectors{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
  };
  ASSERT_THAT(rig.meshes, ElementsAre(is("blade", 0, {{0, 1, 2}}), is("blade", 0, {}),
                                      is("sword", 2, {{0, 1, 2}}), is("sword", 2, {})));
  EXPECT_EQ(rig.meshes[0].normals, rig.meshes[0].positions);
  EXPECT_TRUE(rig.meshes[1].normals.empty());
}

TEST_F(ReadRigTest, UnrollsStripsAndFans) {
  GltfParts model{.primitives = R"({"attributes":{"POSITION":1},"mode":5},
                                   {"attributes":{"POSITION":1},"mode":6})"};
  model.add(bytes_of(Floats(12)), 5126, "VEC3", 4);
  const Rig rig = rig_of(saved(model));
  EXPECT_EQ(rig.meshes.at(0).triangles, (Triangles{{0, 1, 2}, {1, 3, 2}}));
  EXPECT_EQ(rig.meshes.at(1).triangles, (Triangles{{0, 1, 2}, {0, 2, 3}}));
}

TEST_F(ReadRigTest, ReadsAFileWithNothingToShow) {
  EXPECT_TRUE(rig_of(R"({"asset":{"version":"2.0"}})").nodes.empty());
  const Rig rig = rig_of(R"({"asset":{"version":"2.0"},"nodes":[{}],"scenes":[{}]})");
  EXPECT_EQ(rig.nodes.size(), 1);
  EXPECT_TRUE(rig.meshes.empty());
}

TEST_F(ReadRigTest, ReadsSkinsAndJoinsSetsOfInfluences) {
  const Rig rig = rig_of(saved(skinned()));
  ASSERT_EQ(rig.skins.size(), 2);
  EXPECT_EQ(rig.skins[0].name, "bare");
  EXPECT_TRUE(rig.skins[0].inverse_binds.empty());
  EXPECT_THAT(rig.skins[1].joints, ElementsAre(2, 1));
  EXPECT_EQ(rig.skins[1].inverse_binds.at(1),
            (Matrix3x4{{{1, 4, 7, 10}, {2, 5, 8, 11}, {3, 6, 9, 12}}}));
  const RigMesh& mesh = rig.meshes.at(0);
  EXPECT_EQ(mesh.skin, 1);
  EXPECT_EQ(mesh.influences, 8);
  EXPECT_THAT(mesh.joints, ElementsAre(0, 1, 0, 0, 1, 0, 0, 0,  //
                                       1, 0, 0, 0, 0, 0, 0, 0,  //
                                       0, 0, 0, 0, 0, 0, 0, 1));
  EXPECT_EQ(mesh.weights, (Floats{.5, .25, 0, 0, .2, 0, 0, 0,  //
                                  1,  0,   0, 0, 0,  0, 0, 0,  //
                                  0,  0,   0, 0, 0,  0, 0, 1}));
}

TEST_F(ReadRigTest, ReadsManySetsOfInfluences) {
  GltfParts model = skinned();
  model.primitives = R"({"attributes":{"POSITION":0)";
  for (int set = 0; set < 40; ++set) {
    model.primitives += fmt::format(R"(,"JOINTS_{0}":3,"WEIGHTS_{0}":4)", set);
  }
  model.primitives += "}}";
  const RigMesh mesh = rig_of(saved(model)).meshes.at(0);
  EXPECT_EQ(mesh.influences, 160);
  EXPECT_EQ(mesh.weights.at(156), .2f);
}

TEST_F(ReadRigTest, AMeshIsRigidWithoutASkinOrWithoutJoints) {
  GltfParts model = skinned();
  EXPECT_EQ(rig_of(replaced(saved(model), R"(,"skin":1)", "")).meshes.at(0).influences, 0);
  model.primitives = GltfParts().primitives;
  EXPECT_EQ(rig_of(saved(model)).meshes.at(0).skin, -1);
}

TEST_F(ReadRigTest, ReadsMorphTargetsAndTheirRestWeights) {
  const Rig rig = rig_of(saved(morphed()));
  EXPECT_EQ(rig.nodes[0].morph_weights, (Floats{.25, .5}));
  EXPECT_EQ(rig.nodes[1].morph_weights, (Floats{1, 2}));
  EXPECT_TRUE(rig.nodes[2].morph_weights.empty());
  const auto is = [](const Vectors& positions, const Vectors& normals) {
    return AllOf(Field(&MorphTarget::positions, positions), Field(&MorphTarget::normals, normals));
  };
  EXPECT_THAT(rig.meshes.at(0).morph_targets, ElementsAre(is({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, {}),
                                                          is({}, rig.meshes[0].positions)));
  EXPECT_THAT(rig.meshes.at(1).morph_targets, ElementsAre(is({}, {}), is({}, {})));
  EXPECT_EQ(
      rig_of(replaced(saved(morphed()), R"(,"weights":[0.25,0.5])", "")).nodes[0].morph_weights,
      (Floats{0, 0}));
}

using Faults = std::vector<std::array<std::string_view, 3>>;

TEST_F(ReadRigTest, NamesThePlaceOfAFaultInNodesOrMeshes) {
  const Faults cases = {
      {R"({})", R"({"children":[2]})", "cycle: nodes[2] is its own ancestor"},
      {R"({})", R"({"children":[3]})", "nodes[2].children[0] is 3, which is out of range"},
      {R"({})", R"({"mesh":1})", "nodes[2].mesh is 1, which is out of range"},
      {R"({})", R"({"name":7})", "nodes[2].name must be a string"},
      {R"({})", R"({"scale":[1,1e39,1]})", "nodes[2].scale holds 1e+39, which is not a finite"},
      {R"({})", R"({"rotation":[0,0,0,0]})", "nodes[2].rotation is all zeros"},
      {R"({})", R"({"matrix":[1]})", "nodes[2].matrix must be 16 numbers"},
      {"[1,2]", "[1]", "nodes[1].weights has 1 numbers, but there are 2 morph targets"},
      {"[0.25,0.5]", "[1,2,3]", "meshes[0].weights has 3 numbers"},
      {R"("POSITION":0}})", R"("POSITION":0},"targets":[{}]})", "with 2 and with 1 morph targets"},
      {R"("count":3)", R"("count":0)",
       "targets[0].POSITION has 3 elements, but the primitive has 0"},
      {"data.bin", "gone.bin", "gone.bin: No such file"}};
  for (const auto& [from, to, words] : cases) {
    EXPECT_TRUE(rig_fails(replaced(saved(morphed()), from, to), words)) << words;
  }
  GltfParts model = morphed();
  model.data.replace(36, 4, floats({std::numeric_limits<float>::infinity()}));
  EXPECT_TRUE(rig_fails(saved(model), "accessors[1] holds NaN or infinity"));
}

TEST_F(ReadRigTest, NamesThePlaceOfAFaultInASkin) {
  const Faults cases = {
      {R"("skin":1)", R"("skin":2)", "nodes[0].skin is 2, which is out of range"},
      {"[2,1]", "[2,3]", "skins[1].joints[1] is 3, which is out of range"},
      {"[2,1]", "[]", "skins[1] has no joints"},
      {"[2,1]", "[2]", "JOINTS_0 holds 1, which is out of range: the skin has 1 joints"},
      {"[2,1]", "[2,1,0]", "inverseBindMatrices has fewer matrices than the skin's 3 joints"},
      {R"(,"WEIGHTS_1":4)", "", "attributes.WEIGHTS_1 is missing"},
      {R"("JOINTS_1":3,)", "", "attributes.JOINTS_1 is missing"},
      {R"("JOINTS_0":1)", R"("JOINTS_0":2)", "accessors[2] holds indices"},
      {R"("VEC4","count":3)", R"("VEC4","count":2)", "JOINTS_0 has 2 elements"}};
  for (const auto& [from, to, words] : cases) {
    EXPECT_TRUE(rig_fails(replaced(saved(skinned()), from, to), words)) << words;
  }
}

TEST_F(ReadRigTest, RefusesWhatItDoesNotRead) {
  constexpr ErrorKind kKind = ErrorKind::unsupported_file;
  EXPECT_TRUE(rig_fails(saved({.more = R"(,"extensionsRequired":["KHR_animation_pointer"])"}),
                        R"(requires the extension "KHR_animation_pointer")", kKind));
  EXPECT_TRUE(rig_fails(edited("data.bin", "made-up://data.bin"), "relative to the model", kKind));
  EXPECT_TRUE(rig_fails("Kaydara FBX Binary  ", "not a glTF or GLB file", kKind));
  EXPECT_TRUE(rig_fails("version git-lfs/spec/v1\noid sha256:0\n", "Git LFS", kKind));
  EXPECT_TRUE(rig_fails("", "the file is empty"));
  EXPECT_TRUE(
      fails_with(ErrorKind::file_system, "gone.glb", [&] { read_rig(folder / "gone.glb"); }));
  const std::string looks =
      R"(,"extensionsRequired":["KHR_materials_unlit","KHR_lights_punctual"])";
  EXPECT_EQ(rig_of(saved({.more = looks})).meshes.size(), 1);
}

// Each use is within the limits. The accessors have no buffer views, so they would read as zeros.
TEST_F(ReadRigTest, CountsEveryUseBeforeItReadsAny) {
  constexpr std::string_view kWords = "past the limit of 1073741824 numbers";
  const std::string large = R"({"componentType":5126,"type":"VEC3","count":3e6},
                               {"componentType":5126,"type":"SCALAR","count":3e6},
                               {"componentType":5126,"type":"MAT4","count":3e6})";
  const auto with_targets = [](std::string_view target, int count) {
    return R"({"attributes":{"POSITION":0},"targets":[)" + repeated(target, count) + "]}";
  };
  const std::string nodes = repeated(R"({"mesh":0})", 5000);
  const std::string skins = repeated(R"({"joints":[0],"inverseBindMatrices":2})", 5000);
  const std::string channels =
      repeated(R"({"sampler":0,"target":{"node":0,"path":"scale"}})", 5000);
  const std::vector<GltfParts> cases = {
      {.accessors = large, .primitives = with_targets(R"({"POSITION":0})", 5000)},
      {.primitives = with_targets("{}", 5000), .nodes = nodes},
      {.mesh = R"(,"name":")" + std::string(250'000, 'x') + '"', .nodes = nodes},
      {.accessors = large, .more = R"(,"skins":[)" + skins + "]"},
      {.accessors = large,
       .more = R"(,"animations":[{"samplers":[{"input":1,"output":0}],"channels":[)" + channels +
               "]}]"}};
  for (const GltfParts& model : cases) EXPECT_TRUE(rig_fails(saved(model), kWords));
  EXPECT_TRUE(rig_fails(saved({.accessors = large, .nodes = nodes}),
                        "nodes[44].mesh: the mesh is past the limit of 134217728 vertices"));
  EXPECT_TRUE(rig_fails(edited(R"("count":3)", R"("count":9e15)"), "limit of 134217728 vertices"));
}

}  // namespace
}  // namespace twinbit::test
