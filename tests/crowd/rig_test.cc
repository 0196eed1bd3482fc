#include <gmock/gmock.h>

#include <limits>

#include "crowd/rigs.h"
#include "support/errors.h"
#include "twinbit/model.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;

Rig clothed_arm() {
  Rig rig = arm();
  rig.skins[0].name = "bones";
  rig.meshes = {{"sleeve", 0, 0, {{}, {}, {}}, {}, {{0, 1, 2}}, 1, {0, 1, 2}, {1, 1, 1}}};
  return rig;
}

#define EXPECT_REFUSED(words, change)                    \
  {                                                      \
    Rig rig = clothed_arm();                             \
    change;                                              \
    EXPECT_TRUE(is_refused(words, [&] { Model{rig}; })); \
  }

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

TEST(RigCheck, NamesTheFaultyNodeOrSkin) {
  EXPECT_REFUSED("node 0 'shoulder': it is its own ancestor", rig.nodes[0].parent = 2);
  EXPECT_REFUSED("node 1 'elbow': it is its own ancestor", rig.nodes[1].parent = 1);
  EXPECT_REFUSED("its parent is 3, but there are 3 nodes", rig.nodes[1].parent = 3);
  EXPECT_REFUSED("its parent is -2", rig.nodes[1].parent = -2);
  EXPECT_REFUSED("quaternion of length 0", rig.nodes[1].rest.rotation = {});
  EXPECT_REFUSED("nan in its position", rig.nodes[1].rest.position[2] = kNan);
  EXPECT_REFUSED("in its scale", rig.nodes[1].rest.scale[0] = 2e9);
  EXPECT_REFUSED("inf in its matrix", rig.nodes[1].matrix = Matrix3x4{{{INFINITY}}});
  EXPECT_REFUSED("skin 0 'bones': its joint is 3", rig.skins[0].joints[1] = 3);
  EXPECT_REFUSED("2 inverse bind matrices, and needs 3", rig.skins[0].inverse_binds.resize(2));
}

TEST(RigCheck, NamesTheFaultyMesh) {
  EXPECT_REFUSED("mesh 0 'sleeve': its node is -1", rig.meshes[0].node = -1);
  EXPECT_REFUSED("its skin is 1", rig.meshes[0].skin = 1);
  EXPECT_REFUSED("corner is 3", rig.meshes[0].triangles[0][1] = 3);
  EXPECT_REFUSED("1 normals, and needs 3", rig.meshes[0].normals.resize(1));
  EXPECT_REFUSED("1 or more influences", rig.meshes[0].influences = 0);
  EXPECT_REFUSED("3 joints, and needs 6", rig.meshes[0].influences = 2);
  EXPECT_REFUSED("2 weights, and needs 3", rig.meshes[0].weights.pop_back());
  EXPECT_REFUSED("joint is 3", rig.meshes[0].joints[2] = 3);
  EXPECT_REFUSED("must not be negative", rig.meshes[0].weights[2] = -1);
  EXPECT_REFUSED("nan in its positions", rig.meshes[0].positions[2][0] = kNan);
  EXPECT_REFUSED("1 morph targets, but its node has 0", rig.meshes[0].morph_targets.resize(1));
  EXPECT_REFUSED("morph target 0: it has 1 positions", rig.nodes[0].morph_weights = {0};
                 rig.meshes[0].morph_targets.emplace_back().positions.resize(1));
}

TEST(RigCheck, NamesTheFaultyPaint) {
  EXPECT_REFUSED("'sleeve': nan in its colour", rig.meshes[0].paint.material.color[1] = kNan);
  EXPECT_REFUSED("its roughness is 2", rig.meshes[0].paint.material.roughness = 2);
  EXPECT_REFUSED("its texture is 0, but there are 0", rig.meshes[0].paint.material.texture = 0);
  EXPECT_REFUSED("2 texture coordinates", rig.meshes[0].paint.texture_coordinates.resize(2));
  EXPECT_REFUSED("1 colours, and needs 3", rig.meshes[0].paint.colors.resize(1));
  EXPECT_REFUSED("texture 0: it is 0x0", rig.textures.resize(1));
  EXPECT_REFUSED("0 bytes, and needs 6", rig.textures.push_back({"wool", 2, 1}));
}

TEST(RigCheck, NamesTheFaultyClipOrMask) {
  EXPECT_REFUSED("clip 0 'raise', track 0: its node is 7", rig.clips[0].tracks[0].node = 7);
  EXPECT_REFUSED("of node 'shoulder': its times fall", rig.clips[0].tracks[0].times[1] = -1);
  EXPECT_REFUSED("within 10^6 s", rig.clips[0].tracks[0].times[1] = 2e6);
  EXPECT_REFUSED("key 0 is nan", rig.clips[0].tracks[0].times[0] = kNan);
  EXPECT_REFUSED("key 0 is a quaternion of length 0", rig.clips[0].tracks[0].values[3] = 0);
  EXPECT_REFUSED("7 values, but its 2 keys need 4", rig.clips[0].tracks[0].values.pop_back());
  EXPECT_REFUSED("need 12", rig.clips[0].tracks[0].interpolation = Interpolation::cubic_spline);
  EXPECT_REFUSED("need 0", rig.clips[0].tracks[0].channel = Channel::morph_weights);
  EXPECT_REFUSED("its duration is -1", rig.clips[0].duration = -1);
  EXPECT_REFUSED("mask 0 'half elbow': a weight is 1.5", rig.masks[0].weights[1] = 1.5);
  EXPECT_REFUSED("2 weights, and needs 3", rig.masks[0].weights.pop_back());
}

TEST(RigCheck, HasLimits) {
  EXPECT_REFUSED("16385 nodes", rig.nodes.resize(16'385));
  EXPECT_REFUSED("16385 morph weights", rig.nodes[2].morph_weights.resize(16'385));
  EXPECT_REFUSED("65537 clips", rig.clips.resize(65'537));
  Rig longest;
  for (int node = 0; node < 16'384; ++node) longest.nodes.push_back({"", node - 1});
  EXPECT_EQ(Model(skinned(longest)).summary().levels, 16'384);
}

TEST(RigNames, AreFoundOrListed) {
  const Rig rig = arm();
  EXPECT_EQ(find_node(rig, "hand"), 2);
  EXPECT_EQ(find_clip(rig, "bend"), kBend);
  EXPECT_EQ(find_mask(rig, "half elbow"), 0);
  EXPECT_TRUE(is_refused("'shoulder', 'elbow', 'hand'", [&] { find_node(rig, "foot"); }));
  EXPECT_TRUE(is_refused("has none", [] { find_clip({}, "walk"); }));
  EXPECT_TRUE(is_refused("and 40 more", [] { find_node(walking_figure(), "tail"); }));
}

TEST(MaskBelow, TakesANodeAndWhatHangsFromIt) {
  Rig rig = arm();
  EXPECT_EQ(mask_below(rig, "elbow").name, "elbow");
  EXPECT_THAT(mask_below(rig, "elbow").weights, ElementsAre(0, 1, 1));
  rig.nodes[0].parent = 2;
  EXPECT_THAT(mask_below(rig, "elbow").weights, ElementsAre(1, 1, 1));
}

TEST(AddClips, MatchesNamesWithOrWithoutAPrefix) {
  Track late = turning(2, 0, 0, 1);
  late.times[1] = 3;
  const Track morph{0, Channel::morph_weights, Interpolation::step, {0}, {1}};
  const Rig from{.nodes = {{.name = "hand", .morph_weights = {0}}, {"mixamorig:elbow"}, {"tail"}},
                 .clips = {{"new", {turning(0, 0, 0, 1), turning(1, 0, 0, 1), late, morph}}}};
  Rig rig = arm();
  rig.nodes[1].name = "Armature|elbow";
  rig.nodes[0].name = "other:hand";
  EXPECT_THAT(add_clips(rig, from), ElementsAre("tail"));
  ASSERT_EQ(rig.clips.back().tracks.size(), 2);
  EXPECT_EQ(rig.clips.back().tracks[0].node, 2);
  EXPECT_EQ(rig.clips.back().tracks[1].node, 1);
  EXPECT_EQ(rig.clips.back().duration, 3);

  rig.nodes[2].morph_weights = {0};
  add_clips(rig, from);
  EXPECT_EQ(rig.clips.back().tracks.size(), 3);
  add_clips(rig, rig);
  EXPECT_EQ(rig.clips.size(), 14);
}

TEST(AddClips, ChangesNothingIfItFails) {
  Rig rig = arm(), from = arm();
  from.nodes[1].name = "knee";
  EXPECT_TRUE(is_refused("'bend' matches no node", [&] { add_clips(rig, from); }));
  from.nodes[1].name = "shoulder";
  EXPECT_TRUE(is_refused("unclear", [&] { add_clips(rig, from); }));
  rig.nodes[1].name = "a:elbow";
  rig.nodes[2].name = "b:elbow";
  EXPECT_TRUE(is_refused("'elbow' means node 1 or node 2", [&] { add_clips(rig, arm()); }));
  from.clips[0].tracks[0].node = 3;
  EXPECT_TRUE(is_refused("track of node 3", [&] { add_clips(rig, from); }));
  EXPECT_EQ(rig.clips.size(), 5);
}

}  // namespace
}  // namespace twinbit::test
