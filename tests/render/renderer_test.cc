#include "render/pictures.h"

namespace twinbit::test {
namespace {

constexpr Camera kOverview{{0, 14, 45}, {5, 2, 0}};

/// With a little of everything, and parts whose faces tie in depth.
Scene busy_scene() {
  std::vector<Part> ties(700);
  for (int index = 0; index < std::ssize(ties); ++index)
    ties[index] = {.matrix = placed(-8, 3, 0, 5), .tint = {float(index % 7) / 7, 0.5f, 0.1f}};
  return {.ocean = {.sea = {.spectra = {{.significant_height = 1, .components = 16}}},
                    .ships = {barge(5)},
                    .touches = {{.x = -3, .z = 20}}},
          .assemblies = {boxes(ties)},
          .crowds = {{Model(walking_figure()), {.count = 40, .elevation = 6}}}};
}

class Frames : public DrawingTest {
 protected:
  /// The hashes of frames 3 and 6. The others are queued with no wait between them.
  std::array<uint64_t, 2> film(const std::vector<Placement>& turns) const {
    World world(busy_scene());
    Renderer renderer(graphics(), world, kSmall, turns[0]);
    std::array<uint64_t, 2> hashes{};
    for (size_t frame = 0; frame < 6; ++frame) {
      if (turns.size() > 1) renderer.compute_on(turns[frame % turns.size()]);
      world.advance_to(0.11 * double(frame));
      renderer.draw(kOverview);
      if (frame % 3 == 2) hashes[frame / 3] = hash(renderer.read_picture());
    }
    return hashes;
  }
};
TWINBIT_TEST_ON(Frames, "cpu", "cuda", "vulkan");

TEST_P(Frames, HaveTheSameBytesWhicheverDeviceComputed) {
  const Device one_core = Device::open("cpu", {.threads = 1});
  const std::array<uint64_t, 2> expected = film({one_core});
  EXPECT_NE(expected[0], expected[1]);
  EXPECT_EQ(film({device()}), expected);
  EXPECT_EQ(film({device(), one_core, graphics().adopted().device()}), expected);
}

TEST_P(Frames, MoveOnlyWhatTheirRouteNeeds) {
  World world(busy_scene());
  Renderer renderer(graphics(), world, kSmall, device());
  renderer.draw(kOverview);
  renderer.wait();
  const vulkan::Traffic before = vulkan::traffic();
  world.advance_to(1. / 60);
  renderer.draw(kOverview);
  renderer.wait();
  const vulkan::Traffic after = vulkan::traffic();

  // This view has more than four levels of sea.
  constexpr int64_t kGridBytes = int64_t{4} * 64 * 64 * 24;
  const bool uploads = device().backend() == Backend::cpu;
  EXPECT_EQ(renderer.handover().route() == vulkan::Route::upload, uploads);
  const int64_t uploaded = after.uploaded - before.uploaded;
  EXPECT_EQ(uploaded > kGridBytes, uploads) << uploaded;
  // On lavapipe, a kernel with loops reads back whether they were cut short.
  if (!device().is_emulated()) {
    EXPECT_EQ(after.downloaded, before.downloaded);
  }
  EXPECT_GT(renderer.report().draw_seconds, 0);
}

TEST_P(Frames, FollowChangesAsIfTheyHadBeenThereFromTheStart) {
  Scene scene = busy_scene();
  scene.crowds[0].walkers.ground = {{0, 0}, {20, 0}, {20, 20}};
  World world(scene);
  Renderer renderer(graphics(), world, {31, 57, 96, PixelOrder::bgra}, device());
  renderer.draw(kOverview);
  world.crowds()[0].resize(0);
  renderer.draw(kOverview);
  world.crowds()[0].resize(scene.crowds[0].walkers.count = 300);
  renderer.set_options({kSmall.width, kSmall.height, kSmall.sea_grid, PixelOrder::bgra});
  renderer.set_sun(scene.sun = {.bearing = 20, .elevation = 60});
  EXPECT_EQ(hash(picture_by(renderer, kOverview)), hash(picture_of(scene, kOverview)));
}

class Misuse : public DrawingTest {};
TWINBIT_TEST_ON(Misuse, "cpu");

TEST_P(Misuse, IsNamedAndChangesNothing) {
  World world({});
  Renderer renderer(graphics(), world, kSmall, device());
  EXPECT_TRUE(is_refused("nothing has been drawn", [&] { renderer.read_picture(); }));
  const uint64_t expected = hash(picture_by(renderer, kOverview));
  EXPECT_TRUE(is_refused("size is 0x720", [&] { renderer.set_options({.width = 0}); }));
  EXPECT_TRUE(is_refused("size is 99999x720", [&] { renderer.set_options({.width = 99'999}); }));
  EXPECT_TRUE(is_refused("grid is 100", [&] { renderer.set_options({.sea_grid = 100}); }));
  EXPECT_TRUE(is_refused("elevation is -3", [&] { renderer.set_sun({.elevation = -3}); }));
  EXPECT_TRUE(is_refused("target", [&] { renderer.draw({{1, 2, 3}, {1, 2, 3}}); }));
  EXPECT_EQ(renderer.options(), kSmall);
  EXPECT_EQ(hash(picture_by(renderer, kOverview)), expected);
}

TEST_P(Misuse, AWorldGoesOnWhenItsGraphicsHaveGone) {
  World world(busy_scene()), undrawn(busy_scene());
  {
    const Graphics brief;
    Renderer renderer(brief, world, kSmall, brief.adopted().device());
    world.advance_to(0.1);
    renderer.draw(kOverview);
  }
  world.advance_to(0.5);
  undrawn.advance_to(0.5);
  EXPECT_EQ(world.ocean().save(), undrawn.ocean().save());
}

}  // namespace
}  // namespace twinbit::test
