#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "controls/scene_source.h"
#include "support/temp_folder.h"
#include "twinbit/error.h"

namespace twinbit::viewer {
namespace {

namespace fs = std::filesystem;

class ReloadingTest : public testing::Test {
 protected:
  void SetUp() override { save("[sun]\nbearing = 1\n"); }

  /// As editors do that keep the old file until the new one is whole.
  void save(std::string_view text) const {
    std::ofstream(folder.path() / "new") << text;
    fs::rename(folder.path() / "new", file);
  }

  int count_changes(FileWatch& watch) {
    int changes = 0;
    for (int look = 0; look < 4; ++look) changes += watch.has_changed(++now);
    return changes;
  }

  std::unique_ptr<World> next_world(SceneSource& source) {
    for (int idle_looks = 0; idle_looks < 4; idle_looks += !source.is_loading()) {
      if (std::unique_ptr<World> world = source.poll(++now)) return world;
      std::this_thread::yield();
    }
    return nullptr;
  }

  test::TempFolder folder;
  fs::path file = folder.path() / "scene.toml";
  double now = 0;
};

TEST_F(ReloadingTest, ASaveByRenamingIsOneChange) {
  FileWatch watch(file);
  EXPECT_EQ(count_changes(watch), 0);
  save("[sun]\nbearing = 2\n");
  EXPECT_EQ(count_changes(watch), 1);
}

TEST_F(ReloadingTest, AFileThatIsMissingOrGrowingIsLeftAlone) {
  FileWatch watch(file);
  fs::remove(file);
  EXPECT_EQ(count_changes(watch), 0);
  std::ofstream growing(file);
  for (int line = 0; line < 4; ++line) {
    growing << "# more\n" << std::flush;
    EXPECT_FALSE(watch.has_changed(++now));
  }
  EXPECT_EQ(count_changes(watch), 1);
}

TEST_F(ReloadingTest, ABrokenEditThrowsOnceAndAMendedOneLoads) {
  SceneSource source(file, std::nullopt, Device::cpu());
  save("[sun]\nbearin = 2\n");
  EXPECT_THROW(next_world(source), Error);
  EXPECT_EQ(next_world(source), nullptr);
  save("[sun]\nbearing = 2\n[camera]\ntime = 3\n");
  const std::unique_ptr<World> world = next_world(source);
  ASSERT_NE(world, nullptr);
  EXPECT_EQ(world->scene().sun.bearing, 2);
  EXPECT_EQ(world->time(), 3);
}

TEST_F(ReloadingTest, ANewEditEndsALongRunUp) {
  SceneSource source(file, std::nullopt, Device::cpu());
  save("[[ship]]\nsize = [20, 4, 8]\n[camera]\ntime = 1e7\n");
  while (!source.is_loading()) source.poll(++now);
  save("[sun]\nbearing = 2\n");
  const std::unique_ptr<World> world = next_world(source);
  ASSERT_NE(world, nullptr);
  EXPECT_EQ(world->scene().sun.bearing, 2);
}

}  // namespace
}  // namespace twinbit::viewer
