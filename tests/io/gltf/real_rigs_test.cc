#include <nlohmann/json.hpp>

#include "io/gltf/gltf_test.h"
#include "support/shared_data.h"

namespace twinbit::test {
namespace {

using RealRigsTest = SharedDataTest;

void expect_as_in_three_js(const Rig& rig, const nlohmann::json& poses) {
  ASSERT_EQ(rig.skins.size(), poses["skins"].size());
  for (size_t skin = 0; skin < rig.skins.size(); ++skin) {
    EXPECT_EQ(rig.skins[skin].joints, poses["skins"][skin]["nodes"].get<std::vector<int>>());
  }
  for (const auto& expected : poses["clips"]) {
    if (expected["index"] == -1) continue;
    float duration = 0;
    for (const Track& track : rig.clips.at(expected["index"]).tracks) {
      duration = std::max(duration, track.times.back());
    }
    EXPECT_NEAR(duration, expected["duration"].get<double>(), 1e-5);
  }
}

TEST_F(RealRigsTest, AllLoadWithTheSkinsAndClipsThatThreeJsFinds) {
  int models = 0;
  int compared = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(shared_data("characters"))) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".glb" && path.extension() != ".gltf") continue;
    SCOPED_TRACE(path);
    const Rig rig = read_rig(path);
    EXPECT_FALSE(rig.meshes.empty());
    ++models;
    const auto poses = shared_data("characters/poses") / (path.stem().string() + ".json");
    if (!exists(poses)) continue;
    expect_as_in_three_js(rig, nlohmann::json::parse(content_of(poses)));
    ++compared;
  }
  EXPECT_GE(models, 62);
  EXPECT_GE(compared, 40);
}

}  // namespace
}  // namespace twinbit::test
