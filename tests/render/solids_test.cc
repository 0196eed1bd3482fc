#include "render/pictures.h"

namespace twinbit::test {
namespace {

class DrawnSolids : public DrawingTest {};
TWINBIT_TEST_ON(DrawnSolids, "cpu");

// Enough parts, of two shapes, that their lists span many groups of the culling.
TEST_P(DrawnSolids, EachPartIsInItsOwnPlace) {
  const auto is_marked = [](int column, int row) { return (column * 7 + row * row) % 3 == 0; };
  Assembly assembly = boxes({});
  assembly.shapes.push_back(assembly.shapes[0]);
  for (int row = -40; row < 40; ++row) {
    for (int column = -40; column < 40; ++column) {
      assembly.parts.push_back(
          {.shape = (row + column) & 1,
           .matrix = stretched({4.f * float(column), 1, 4.f * float(row)}, {4, 0.01f, 4}),
           .tint = is_marked(column, row) ? kMagenta : Color{0, 1, 0}});
    }
  }
  const Array<uint8_t> picture = picture_of({.assemblies = {assembly}}, map_of(0, 0, 1));
  for (int row = -11; row <= 11; ++row) {
    for (int column = -15; column <= 15; ++column)
      ASSERT_EQ(is_magenta(picture, 64 + 4 * column, 48 + 4 * row), is_marked(column, row));
  }
}

TEST_P(DrawnSolids, WhatIsUnseenOrFarCostsFewTriangles) {
  Assembly spheres = scenery("sphere");
  const int64_t whole = 1000 * std::ssize(spheres.shapes[0].surfaces[0].triangles);
  spheres.parts.assign(1000, {.matrix = placed(0, 10, 0)});
  World world({.assemblies = {spheres}});
  World empty({});
  Renderer renderer(graphics(), world, kSmall, device());
  Renderer sea_alone(graphics(), empty, kSmall, device());
  const auto triangles_from = [&](const Camera& camera) {
    renderer.draw(camera);
    sea_alone.draw(camera);
    return renderer.count_triangles() - sea_alone.count_triangles();
  };
  EXPECT_GE(triangles_from({{0, 10, 1}, {0, 10, 0}, 10}), whole);
  const int64_t far = triangles_from({{0, 10, 60}, {0, 10, 0}});
  EXPECT_GT(far, 0);
  EXPECT_LT(far, whole / 4);
  EXPECT_EQ(triangles_from({{0, 10, 500}, {0, 10, 501}, 1}), 0);
}

TEST_P(DrawnSolids, OnlyTheFrontIsSeenUnlessItIsDoubleSided) {
  const auto seen = [&](float x_scale, float y_scale, bool is_double_sided) {
    Assembly assembly = tile(stretched({0, 2, 0}, {20 * x_scale, y_scale, 20}));
    assembly.shapes[0].surfaces[0].paint.material = {kMagenta, 1, 0, -1, is_double_sided};
    return magenta_in(picture_of({.assemblies = {assembly}}, map_of(0, 0, 2))).count;
  };
  EXPECT_NEAR(seen(1, 1, false), 210, 15);
  EXPECT_NEAR(seen(-1, 1, false), 210, 15) << "a mirror keeps the front";
  EXPECT_EQ(seen(1, -1, false), 0);
  EXPECT_NEAR(seen(1, -1, true), 210, 15);
}

TEST_P(DrawnSolids, AShadowFallsWhereTheSunSays) {
  // The sun is in the east, at 45 degrees, so a roof 20 m up shades the ground 20 m to the west.
  const Scene scene{.assemblies = {boxes({{.matrix = stretched({0, 0.5f, 0}, {300, 1, 300}),
                                           .tint = {0.2f, 0.2f, 0.2f}},
                                          {.matrix = stretched({0, 21, 0}, {10, 0.1f, 10})}})},
                    .sun = {.bearing = 90, .elevation = 45, .clouds = 0}};
  const Array<uint8_t> picture = picture_of(scene, map_of(0, 0, 1));
  const int lit = picture(48, 64 + 20, 0);
  EXPECT_LT(picture(48, 64 - 20, 0), lit - 50);
  EXPECT_NEAR(picture(48, 64 - 30, 0), lit, 6);
  EXPECT_NEAR(picture(48 - 10, 64 - 20, 0), lit, 6);
}

TEST_P(DrawnSolids, ATextureStartsAtItsTopLeftCorner) {
  Assembly assembly = tile(stretched({-40, 2, -40}, {160, 1, 160}));
  Paint& paint = assembly.shapes[0].surfaces[0].paint;
  paint = {{.color = {1, 1, 1}, .texture = 1}, {{0, 0}, {0, 2}, {2, 0}}};
  // Of 6 x 6 texels, the top right quarter is magenta.
  Texture texture{"quarters", 6, 6, std::vector<uint8_t>(108, 255)};
  for (int texel = 0; texel < 18; ++texel) texture.pixels[3 * texel + 1] = texel % 6 >= 3 ? 0 : 255;
  assembly.textures = {{"black", 16, 1, std::vector<uint8_t>(48, 0)}, texture};
  const Array<uint8_t> picture = picture_of({.assemblies = {assembly}}, map_of(0, 0, 2));
  EXPECT_TRUE(is_magenta(picture, 84, 28));
  EXPECT_FALSE(is_magenta(picture, 44, 28));
  EXPECT_FALSE(is_magenta(picture, 44, 68));
  EXPECT_FALSE(is_magenta(picture, 80, 64));
}

TEST_P(DrawnSolids, AShipIsWhereItFloatsEvenFarFromTheOrigin) {
  ShipSpec ship = barge(5);
  ship.position = {3e7, -4e7};
  World world({.ocean = {.ships = {ship}}, .ship_looks = {magenta_box({0, 0, 0}, {20, 4, 8})}});
  world.advance_to(3);
  Renderer renderer(graphics(), world, kSmall, device());
  const Patch hull = magenta_in(picture_by(renderer, map_of(3e7 + 15, -4e7, 2)));
  EXPECT_NEAR(hull.count, 175, 25);
  EXPECT_NEAR(hull.x, world.ocean().fleet().state(0).position[0] - (3e7 + 15), 0.6);
  EXPECT_NEAR(hull.y, 0, 0.6);
}

TEST_P(DrawnSolids, ACharacterIsWhereItHasWalked) {
  World world(
      {.crowds = {magenta_figures(
           {.count = 1, .ground = {{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}, .elevation = 2})}});
  Renderer renderer(graphics(), world, kSmall, device());
  const Crowd& crowd = world.crowds()[0].crowd();
  const std::array<float, 3> start = crowd.place(crowd.at_row(0, 0)).position;
  world.advance_to(4);
  const auto [x, y, z] = crowd.place(crowd.at_row(0, 0)).position;
  ASSERT_GT(std::hypot(x - start[0], z - start[2]), 2);

  // A pixel is about 4 cm there.
  const Patch body = magenta_in(picture_by(renderer, {{x, y + 0.9, z + 5.}, {x, y + 0.9, z}}));
  EXPECT_NEAR(body.count, 420, 200);
  EXPECT_NEAR(body.x, 0, 4);
  EXPECT_NEAR(body.y, 0, 5);
}

}  // namespace
}  // namespace twinbit::test
