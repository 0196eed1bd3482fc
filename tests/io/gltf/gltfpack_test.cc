// Files as gltfpack writes them, against their source.
#include <cstdlib>

#include "io/gltf/sheet.h"

namespace twinbit::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

/// The sheet, with a clip of one second that turns and moves the joint "tip", and morphs the mesh.
GltfParts animated_sheet() {
  const RigMesh mesh = sheet();
  GltfParts model{
      .primitives = R"({"attributes":{"POSITION":1,"NORMAL":2,"JOINTS_0":3,"WEIGHTS_0":4},
                        "indices":5,"targets":[{"POSITION":6}]})",
      .nodes = R"({"mesh":0,"skin":0},{"name":"base","children":[2]},{"name":"tip"})",
      .more =
          R"(,"scenes":[{"nodes":[0,1]}],"skins":[{"joints":[1,2]}],"animations":[{"name":"bend",
          "samplers":[{"input":7,"output":8},{"input":7,"output":9},{"input":7,"output":7}],
          "channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}},
                      {"sampler":1,"target":{"node":2,"path":"translation"}},
                      {"sampler":2,"target":{"node":0,"path":"weights"}}]}])"};
  model.add(bytes_of(mesh.positions), 5126, "VEC3", 64);
  model.add(bytes_of(mesh.normals), 5126, "VEC3", 64);
  model.add(bytes_of(std::vector<uint8_t>(mesh.joints.begin(), mesh.joints.end())), 5121, "VEC4",
            64);
  model.add(bytes_of(mesh.weights), 5126, "VEC4", 64);
  model.add(bytes_of(mesh.triangles), 5125, "SCALAR", 294);
  model.add(bytes_of(mesh.morph_targets[0].positions), 5126, "VEC3", 64);
  model.add(floats({0, 1}), 5126, "SCALAR", 2);
  model.add(floats({0, 0, 0, 1, 0, 0, std::sin(.5f), std::cos(.5f)}), 5126, "VEC4", 2);
  model.add(floats({0, 0, 0, 1, 2, 3}), 5126, "VEC3", 2);
  return model;
}

Floats value_at(Channel channel, float time) {
  if (channel == Channel::rotation) return {0, 0, std::sin(time / 2), std::cos(time / 2)};
  return channel == Channel::position ? Floats{time, 2 * time, 3 * time} : Floats{time};
}

/// gltfpack stores whole numbers, and puts their scale and offset in the inverse binds.
void move_by(const Matrix3x4& matrix, float offset_share, Vectors& vectors) {
  for (Vector& vector : vectors) {
    for (int axis = 0; axis < 3; ++axis) {
      vector[axis] = matrix[axis][axis] * vector[axis] + offset_share * matrix[axis][3];
    }
  }
}

class GltfpackTest : public GltfTest, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    GltfTest::SetUp();
    if (std::system("command -v gltfpack >/dev/null") == 0) return;
    if (std::getenv("CI") != nullptr) FAIL() << "gltfpack is absent, and CI needs it";
    GTEST_SKIP() << "gltfpack is absent";
  }

  std::filesystem::path packed(std::string_view name) const {
    const std::filesystem::path source = folder.put("source.gltf", saved(animated_sheet()));
    const std::string command = fmt::format("gltfpack -i '{}' -o '{}' -kn {}", source.string(),
                                            (folder / name).string(), GetParam());
    EXPECT_EQ(std::system(command.c_str()), 0);
    const bool is_compressed = content_of(folder / name).find("_meshopt_") != std::string::npos;
    EXPECT_EQ(is_compressed, std::string_view(GetParam()).starts_with("-c"));
    return folder / name;
  }
};

TEST_P(GltfpackTest, TheRigIsItsSource) {
  for (const char* name : {"packed.glb", "packed.gltf"}) {
    const Rig rig = read_rig(packed(name));
    RigMesh mesh = rig.meshes.at(0);
    const Skin& skin = rig.skins.at(mesh.skin);
    EXPECT_EQ(rig.nodes.at(skin.joints.at(1)).name, "tip");
    move_by(skin.inverse_binds.at(0), 1, mesh.positions);
    move_by(skin.inverse_binds[0], 0, mesh.morph_targets.at(0).positions);
    expect_sheet(mesh, 2e-2);  // Normals have 8 bits.

    ASSERT_EQ(rig.clips.at(0).tracks.size(), 3);
    for (const Track& track : rig.clips[0].tracks) {
      const bool is_morph = track.channel == Channel::morph_weights;
      EXPECT_EQ(track.node, is_morph ? mesh.node : skin.joints[1]);
      EXPECT_EQ(track.times.size(), 31);
      Floats expected;
      for (const float time : track.times) {
        std::ranges::copy(value_at(track.channel, time), std::back_inserter(expected));
      }
      EXPECT_THAT(track.values, Pointwise(FloatNear(is_morph ? 2e-3 : 1e-3), expected));
    }
  }
}

TEST_P(GltfpackTest, TheMeshIsItsSource) {
  const Values corners = corners_of(read_mesh(packed("packed.glb")));
  ASSERT_EQ(corners.size(), 3 * 294);
  for (size_t at = 0; at < corners.size(); at += 3) {
    const double x = std::round(corners[at]);
    const double y = std::round(corners[at + 1]);
    EXPECT_THAT(std::span(corners).subspan(at, 3),
                Pointwise(testing::DoubleNear(1e-3), Values{x, y, std::sin(x + 2 * y)}));
  }
}

INSTANTIATE_TEST_SUITE_P(Options, GltfpackTest,
                         testing::Values("", "-c", "-cc", "-cf", "-cc -noq"));

}  // namespace
}  // namespace twinbit::test
