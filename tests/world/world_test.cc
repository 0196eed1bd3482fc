#include <cmath>

#include "support/devices.h"
#include "world/scenes.h"

namespace twinbit::test {
namespace {

/// By the divergence theorem, so it is right only if they are closed and face outwards.
double volume_of(const Assembly& look) {
  double sum = 0;
  for (const Surface& surface : look.shapes.at(0).surfaces) {
    for (const auto& triangle : surface.triangles) {
      const auto corner = [&](int at, int axis) {
        return surface.positions[triangle[at]][axis % 3] + 0.3;
      };
      for (int axis = 0; axis < 3; ++axis)
        sum += corner(0, axis) * (corner(1, axis + 1) * corner(2, axis + 2) -
                                  corner(1, axis + 2) * corner(2, axis + 1));
    }
  }
  return sum / 6;
}

TEST(World, RunsItsOceanAndCrowdsOnOneClock) {
  World world(
      {.ocean = {.ships = {barge(5)}}, .crowds = {{Model(walking_figure()), {.count = 3}}}});
  world.advance_to(0.51);
  EXPECT_EQ(world.time(), 0.51);
  EXPECT_DOUBLE_EQ(world.ocean().time(), 0.5);
  EXPECT_EQ(world.crowds()[0].crowd().time(), 0.51);
  EXPECT_GT(std::ranges::max(values_of<float>(world.ocean().foam(0).texture())), 0.5);
  EXPECT_TRUE(is_refused("cannot go back", [&] { world.advance_to(0.505); }));
}

TEST(World, CarriesShipsOnWithinAStep) {
  World world({.ocean = {.sea = swell(), .ships = {barge(5)}}});
  world.advance_to(1);
  const std::array<double, 12> start = world.ship_matrix(0);
  world.advance_to(1 + 0.999 / 60);
  const std::array<double, 12> late = world.ship_matrix(0);
  world.advance_to(1 + 1. / 60);
  for (const int at : {3, 6}) {  // Its x, and its roll.
    const double next = world.ship_matrix(0)[at];
    EXPECT_LT(std::abs(late[at] - next), 0.05 * std::abs(start[at] - next));
  }
  EXPECT_TRUE(is_refused("no ship 1", [&] { world.ship_matrix(1); }));
}

TEST(BareHulls, OfABoxHasSharpEdgesAndItsColour) {
  const World world({.ocean = {.ships = {barge(), barge()}},
                     .ship_looks = {tile()},
                     .ship_colors = {{}, Color{0, 1, 0}}});
  EXPECT_EQ(world.scene().ship_looks[0].shapes[0].name, "tile");
  const Assembly& look = world.scene().ship_looks[1];
  EXPECT_NEAR(volume_of(look), 20 * 4 * 8, 1e-3);
  EXPECT_EQ(look.shapes[0].surfaces[0].paint.material.color, (Color{0, 1, 0}));
  for (const Surface& surface : look.shapes[0].surfaces) {
    for (const auto& [x, y, z] : surface.normals)
      EXPECT_FLOAT_EQ(std::abs(x) + std::abs(y) + std::abs(z), 1);
  }
}

TEST(BareHulls, OfAWigleyHullIsSmooth) {
  const World world(
      {.ocean = {.ships = {{.hull = HullKind::wigley, .size = {{30, 3, 5}}, .draft = 2}}}});
  const Assembly& look = world.scene().ship_looks[0];
  EXPECT_NEAR(volume_of(look), 30 * 5 * (2 * 4. / 9 + 2. / 3), 1);
  const Surface& sides = look.shapes[0].surfaces[0];
  for (size_t at = 0; at < sides.positions.size(); ++at) {
    const auto [x, y, z] = sides.positions[at];
    if (std::abs(x) > 14) continue;
    EXPECT_NEAR(sides.normals[at][0] / std::abs(sides.normals[at][2]), 5 * x / (15 * 15), 1e-3);
  }
}

TEST(BareHulls, OfAMeshIsInItsOwnAxesAndUnits) {
  const Array<float> corners =
      array_of<float>({5, 3}, {0, 0, -1, 4, 2, 1, -4, 2, 1, -4, -2, 1, 4, -2, 1});
  const Array<uint32_t> triangles =
      array_of<uint32_t>({6, 3}, {0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4, 1, 2, 3, 1, 3, 4});
  const World world({.ocean = {.ships = {{.hull = HullKind::mesh,
                                          .mesh = {corners, triangles},
                                          .length = 16,
                                          .up = ModelAxis::plus_z,
                                          .draft = 2}}}});
  const Assembly& look = world.scene().ship_looks[0];
  EXPECT_NEAR(volume_of(look), 8 * 4 * 2 / 3., 1e-4);
  float painted = -1;
  for (const auto& [x, y, z] : look.shapes[0].surfaces[1].positions) painted = std::max(painted, z);
  EXPECT_NEAR(painted, 0.1, 0.05);  // A little above the waterline.
  EXPECT_NEAR(world.pick({{1, 9, 1}, {0, -1, 0}}).value_or(Hit()).position[1], 2, 1e-3);
}

TEST(World, RefusesWhatARendererCouldNotTrust) {
  const auto refuses = [](const char* words, const auto& spoil) {
    Scene scene{.ocean = {.ships = {barge()}}, .ship_looks = {tile()}, .assemblies = {tile()}};
    spoil(scene, scene.assemblies[0].shapes[0].surfaces[0]);
    return is_refused(words, [&] { return World(scene); });
  };
  EXPECT_TRUE(refuses("triangle 0 uses vertex 3",
                      [](Scene&, Surface& surface) { surface.triangles[0][1] = 3; }));
  EXPECT_TRUE(refuses("vertex 2 is not finite",
                      [](Scene&, Surface& surface) { surface.positions[2][0] = NAN; }));
  EXPECT_TRUE(
      refuses("1 normals for 3", [](Scene&, Surface& surface) { surface.normals.resize(1); }));
  EXPECT_TRUE(
      refuses("2 colours for 3", [](Scene&, Surface& surface) { surface.paint.colors.resize(2); }));
  EXPECT_TRUE(refuses("uses texture 0",
                      [](Scene&, Surface& surface) { surface.paint.material.texture = 0; }));
  EXPECT_TRUE(refuses("roughness",
                      [](Scene&, Surface& surface) { surface.paint.material.roughness = NAN; }));
  EXPECT_TRUE(refuses("texture 0 is 2x2",
                      [](Scene& scene, Surface&) { scene.assemblies[0].textures = {{"", 2, 2}}; }));
  EXPECT_TRUE(refuses("ship 0: part 0 has shape 1",
                      [](Scene& scene, Surface&) { scene.ship_looks[0].parts[0].shape = 1; }));
  EXPECT_TRUE(refuses("matrix of part 0", [](Scene& scene, Surface&) {
    scene.assemblies[0].parts[0].matrix[1][3] = INFINITY;
  }));
  EXPECT_TRUE(refuses("part 0: the colour",
                      [](Scene& scene, Surface&) { scene.assemblies[0].parts[0].tint[2] = -1; }));
  EXPECT_TRUE(refuses("2 looks", [](Scene& scene, Surface&) { scene.ship_looks.resize(2); }));
  EXPECT_TRUE(refuses("follows ship 1", [](Scene& scene, Surface&) { scene.camera.follow = 1; }));
  EXPECT_TRUE(refuses("at the target", [](Scene& scene, Surface&) {
    scene.camera.position = scene.camera.target = Point{};
  }));
  EXPECT_TRUE(
      refuses("the sun: the elevation", [](Scene& scene, Surface&) { scene.sun.elevation = 91; }));
  const Model figure(walking_figure());
  EXPECT_TRUE(refuses("crowd 0: Walkers",
                      [&](Scene& scene, Surface&) { scene.crowds = {{figure, {.count = -1}}}; }));
  EXPECT_TRUE(refuses(
      "'cape'", [&](Scene& scene, Surface&) { scene.crowds = {{figure, {}, {{"cape", {{}}}}}}; }));
}

}  // namespace
}  // namespace twinbit::test
