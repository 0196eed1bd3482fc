#include "scene/scene_test.h"
#include "support/shared_data.h"

namespace twinbit::test {
namespace {

class CrowdTableTest : public SceneTest {
 protected:
  CrowdSpec crowd_of(const std::string& keys) const {
    return scene_of("[[crowd]]\n" + keys).crowds.at(0);
  }
  std::vector<std::string> clips_of(const std::string& keys) const {
    const CrowdSpec crowd = crowd_of(keys);
    std::vector<std::string> names;
    names.reserve(crowd.walkers.clips.size());
    for (const Activity& activity : crowd.walkers.clips) {
      names.push_back(crowd.model.rig().clips.at(activity.clip).name);
    }
    return names;
  }
  /// The fault is in the last of the keys.
  testing::AssertionResult refuses(const std::string& keys, std::string_view words) const {
    return fails_at(2 + static_cast<int>(std::ranges::count(keys, '\n')), words,
                    "[[crowd]]\n" + keys);
  }
};

std::vector<Color> colors_of(const CrowdSpec& crowd, std::string_view mesh) {
  const auto found = std::ranges::find(crowd.colors, mesh, &ColorChoice::mesh);
  return found == crowd.colors.end() ? std::vector<Color>() : found->colors;
}

TEST_F(CrowdTableTest, ReadsWhereAndHowMany) {
  const WalkersSpec spec = crowd_of(
                               "count = 7\nplacement = 'rows'\narea = [0, 1, 20, 31]\n"
                               "elevation = 2\ndirection = 90\nscale = 3\nseed = 4")
                               .walkers;
  EXPECT_EQ(spec.count, 7);
  EXPECT_EQ(spec.placement, Arrangement::rows);
  EXPECT_EQ(spec.ground, (decltype(spec.ground){{0, 1}, {20, 1}, {20, 31}, {0, 31}}));
  EXPECT_EQ(spec.elevation, 2);
  EXPECT_EQ(spec.direction, 90);
  EXPECT_EQ(spec.scale, 3);
  EXPECT_EQ(spec.seed, 4);
  EXPECT_EQ(crowd_of("ground = [[0, 0], [9, 0], [0, 9]]").walkers.ground.size(), 3);
  EXPECT_NEAR(crowd_of("height = 3.6").walkers.scale, 2, 0.03);
}

TEST_F(CrowdTableTest, GivesEachCrowdItsOwnSeed) {
  const Scene scene = scene_of("[[crowd]]\n[[crowd]]");
  EXPECT_EQ(scene.crowds.at(0).walkers.seed, 1);
  EXPECT_EQ(scene.crowds.at(1).walkers.seed, 2);
}

TEST_F(CrowdTableTest, TakesEachFormOfClips) {
  EXPECT_THAT(clips_of(""), ElementsAre("walk", "idle", "wave", "run"));
  EXPECT_THAT(clips_of("clips = 'run'"), ElementsAre("run"));
  EXPECT_THAT(clips_of("clips = ['wave', 0, {name = 'idle'}]"),
              ElementsAre("wave", "walk", "idle"));
  const Activity run =
      crowd_of("[[crowd.clips]]\nname = 'run'\nshare = 3\nspeed = 4").walkers.clips.at(0);
  EXPECT_EQ(run.share, 3);
  EXPECT_EQ(run.speed, 4);
}

TEST_F(CrowdTableTest, DressesTheFigureUnlessToldHow) {
  const CrowdSpec crowd = crowd_of("colors = {shirt = ['#ff0000', '#0000ff'], hair = '#ffffff'}");
  EXPECT_THAT(colors_of(crowd, "shirt"), ElementsAre(kRed, kBlue));
  EXPECT_THAT(colors_of(crowd, "ponytail"), ElementsAre(kWhite));
  EXPECT_GT(colors_of(crowd, "skin").size(), 4);
  const CrowdSpec shirts = crowd_of("meshes = 'shirt'");
  EXPECT_EQ(shirts.colors.size(), 1);
  EXPECT_LT(shirts.model.palette().size(), crowd.model.palette().size());
}

TEST_F(CrowdTableTest, ShowsTheRightForm) {
  EXPECT_TRUE(refuses("clip = 'walk'", "nearest is 'clips'"));
  EXPECT_TRUE(refuses("clips = {walk = 3}", "[{name = \"walk\", share = 3"));
  EXPECT_TRUE(refuses("clips = ['Walk']", "has 'walk', 'run'"));
  EXPECT_TRUE(refuses("clips = [4]", "the model has 4, counted from 0"));
  EXPECT_TRUE(refuses("count = 2\nclips = [{name = 'walk', share = -1}]", "share"));
  EXPECT_TRUE(refuses("placement = {area = [0, 0, 9, 9]}", "\"scattered\" or \"rows\""));
  EXPECT_TRUE(refuses("area = [40, 20]", "[x0, z0, x1, z1]"));
  EXPECT_TRUE(refuses("area = [0, 0, 1e9, 9]", "must be within"));
  EXPECT_TRUE(refuses("count = 2\nground = [[0, 0], [9, 9], [9, 0], [0, 9]]", "crosses itself"));
  EXPECT_TRUE(refuses("count = -1", "from 0 to 4194304"));
  EXPECT_TRUE(refuses("count = 2\nscale = 0", "scale"));
  EXPECT_TRUE(refuses("scale = 2\nheight = 2", "not both"));
  EXPECT_TRUE(refuses("model = 'fox'", "figure or a file like person.glb"));
  EXPECT_TRUE(refuses("meshes = ['hat']", "no mesh is named 'hat'"));
  EXPECT_TRUE(refuses("colors = ['#ff0000']", "{shirt = ["));
  EXPECT_TRUE(refuses("colors = {hat = '#ff0000'}", "no mesh is named 'hat'"));
}

using RealCrowdTest = SharedDataTest;

TEST_F(RealCrowdTest, AFoxHasItsTextureAndTheHeightThatWasAsked) {
  const TempFolder folder;
  const std::string text =
      fmt::format("[[crowd]]\nmodel = '{}'\nclips = [{{name = 'Walk', speed = 1}}]\nheight = 0.79",
                  absolute(shared_data("characters/khronos/Fox.glb")).string());
  const CrowdSpec foxes = read_scene(folder.put("foxes.toml", text)).crowds.at(0);
  EXPECT_EQ(foxes.model.rig().textures.size(), 1);
  EXPECT_EQ(foxes.walkers.clips.at(0).clip, 1);
  EXPECT_NEAR(foxes.walkers.scale, 0.01, 1e-5);  // By its accessor's bounds, it is 79.03 tall.
  EXPECT_TRUE(foxes.colors.empty());
}

}  // namespace
}  // namespace twinbit::test
