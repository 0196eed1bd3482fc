#include <cmath>

#include "world/scenes.h"

namespace twinbit::test {
namespace {

Ray down_at(double x, double z) {
  return {{x, 100, z}, {0, -1, 0}};
}

Hit hit_in(const World& world, const Ray& ray) {
  const std::optional<Hit> hit = world.pick(ray);
  if (!hit) throw std::runtime_error("the ray hits nothing");
  return *hit;
}

TEST(Picking, FindsTheNearestPartByItsTriangles) {
  Assembly stack = tile(placed(0, 2, 0, 10));
  stack.parts.push_back({.name = "lid", .matrix = placed(0, 5, 0, 4)});
  stack.parts.push_back(
      {.matrix = {{{-1, 0, 3, 0}, {0, 0, 0, 9}, {0, 0, 1, 20}}}});  // It has no inverse.
  stack.parts.push_back({.matrix = placed(0, -1, 0, 50)});
  const World world({.assemblies = {{}, stack}});

  const Hit top = hit_in(world, down_at(1, 1));
  EXPECT_EQ(top.kind, Hit::Kind::part);
  EXPECT_EQ(top.index, 1);
  EXPECT_EQ(top.name, "lid");
  EXPECT_THAT(top.position, is_near({1, 5, 1}));
  EXPECT_EQ(hit_in(world, down_at(3, 3)).name, "tile 0");  // Within the lid's box.
  EXPECT_EQ(hit_in(world, down_at(1.2, 20.5)).part, 2);
  EXPECT_EQ(hit_in(world, down_at(9, 9)).kind, Hit::Kind::water);
  EXPECT_EQ(hit_in(world, {{1, 3, 1}, {0, 1, 0}}).name, "lid");
  EXPECT_FALSE(world.pick({{1, 6, 1}, {0, 1, 0}}));
}

TEST(Picking, SeesEveryTriangleOfALargeShape) {
  Surface stairs;
  for (uint32_t step = 0; step < 300; ++step) {
    const auto at = static_cast<float>(step);
    stairs.positions.insert(stairs.positions.end(),
                            {{at, at / 4 + 1, 0}, {at, at / 4 + 1, 1}, {at + 1, at / 4 + 1, 0}});
    stairs.triangles.push_back({3 * step, 3 * step + 1, 3 * step + 2});
  }
  const World world({.assemblies = {{.shapes = {{"stairs", {stairs}}}, .parts = {{}}}}});
  for (int step = 0; step < 300; ++step)
    EXPECT_NEAR(hit_in(world, down_at(step + 0.2, 0.2)).position[1], step / 4.0 + 1, 1e-6);
}

TEST(Picking, FindsAShipWhereItHasSailedTo) {
  World world({.ocean = {.ships = {barge(5)}}});
  world.advance_to(3);
  const Hit deck = hit_in(world, down_at(24, 0));
  EXPECT_EQ(deck.kind, Hit::Kind::ship);
  EXPECT_EQ(deck.name, "barge");
  EXPECT_NEAR(deck.position[1], 2, 0.01);
  EXPECT_EQ(hit_in(world, down_at(4, 0)).kind, Hit::Kind::water);
}

TEST(Picking, FindsTheFirstWaveAlongAGrazingRay) {
  World world(
      {.ocean = {
           .sea = {.spectra = {{.significant_height = 3, .peak_period = 7, .components = 16}}},
           .touches = {{.x = 10, .time = 2, .amplitude = 0.5, .wavelength = 4}}}});
  world.advance_to(4.01);
  for (const double fall : {0.9, 0.3, 0.1, 0.02}) {
    const Ray ray{{0, 4, 0}, {std::sqrt(1 - fall * fall), -fall, 0}};
    const auto height_at = [&](double x) { return world.ocean().sea().probe(x, 0, 4.01).height; };
    const auto [x, y, z] = hit_in(world, ray).position;
    EXPECT_NEAR(y, height_at(x), 1e-4);
    for (int step = 0; step < 500; ++step)
      ASSERT_GT(4 + (y - 4) * step / 500, height_at(x * step / 500));
  }
  EXPECT_FALSE(world.pick({{0, 30, 0}, {1, 0, 0}}));
  EXPECT_EQ(hit_in(world, {{0, -30, 0}, {0, 1, 0}}).kind, Hit::Kind::water);
  EXPECT_TRUE(is_refused("direction", [&] { world.pick({}); }));
}

}  // namespace
}  // namespace twinbit::test
