#include "twinbit/scenery.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <unordered_set>

#include "scenery/geometry.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using ::testing::MatchesRegex;

std::vector<Assembly> all_models() {
  std::vector<Assembly> models;
  for (const std::string& name : scenery_names()) models.push_back(scenery(name));
  for (const std::string& name : ship_model_names()) models.push_back(ship_model(name).look);
  return models;
}

/// Negative if the shape is inside out.
double volume_of(const PartShape& shape) {
  double volume = 0;
  for (const Surface& surface : shape.surfaces) {
    const auto at = [&](uint32_t i) { return vector_of(surface.positions.at(i)); };
    for (const auto& [a, b, c] : surface.triangles) volume += dot(at(a), cross(at(b), at(c))) / 6;
  }
  return volume;
}

void expect_sound(const Surface& surface, size_t textures) {
  const size_t count = surface.positions.size();
  const Paint& paint = surface.paint;
  ASSERT_EQ(surface.normals.size(), count);
  ASSERT_THAT(paint.colors.size(), ::testing::AnyOf(0, count));
  ASSERT_LT(paint.material.texture, static_cast<int>(textures));
  ASSERT_EQ(paint.texture_coordinates.size(), paint.material.texture < 0 ? 0 : count);
  for (const auto& normal : surface.normals) ASSERT_NEAR(length(vector_of(normal)), 1, 1e-6);
  for (const auto& triangle : surface.triangles) {
    Vector corners[3], normals;
    for (size_t i = 0; i < 3; ++i) {
      ASSERT_LT(triangle[i], count);
      corners[i] = vector_of(surface.positions[triangle[i]]);
      normals = normals + vector_of(surface.normals[triangle[i]]);
    }
    ASSERT_GT(dot(cross(corners[1] - corners[0], corners[2] - corners[0]), normals), 0);
  }
}

TEST(Scenery, IndicesAreInRangeAndNormalsAgreeWithTheWinding) {
  for (const Assembly& model : all_models()) {
    for (const PartShape& shape : model.shapes) {
      SCOPED_TRACE(shape.name);
      for (const Surface& surface : shape.surfaces) expect_sound(surface, model.textures.size());
    }
    for (const Part& part : model.parts) ASSERT_LT(size_t(part.shape), model.shapes.size());
    for (const Texture& texture : model.textures) {
      EXPECT_EQ(std::ssize(texture.pixels), 3 * texture.width * texture.height);
    }
  }
}

TEST(Scenery, ShapesFaceOutwards) {
  for (const Assembly& model : all_models()) {
    for (const PartShape& shape : model.shapes) {
      if (shape.name == "flag") continue;  // A sheet has no inside.
      EXPECT_GT(volume_of(shape), 0) << shape.name;
    }
  }
}

TEST(Scenery, SolidsHaveTheirVolumes) {
  EXPECT_NEAR(volume_of(scenery("box").shapes.at(0)), 1, 1e-6);
  EXPECT_NEAR(volume_of(scenery("cylinder").shapes.at(0)), std::numbers::pi / 4, 0.01);
  EXPECT_NEAR(volume_of(scenery("sphere").shapes.at(0)), std::numbers::pi / 6, 0.01);
}

TEST(Scenery, ModelsKeepToTheirTriangles) {
  EXPECT_LE(triangle_count(scenery("harbour")), 400'000);
  const Assembly block = scenery("shipyard block");
  EXPECT_EQ(block.parts.size(), 100'000u);
  EXPECT_LE(triangle_count(block), 16 * 100'000);
  for (const std::string& name : ship_model_names()) {
    EXPECT_LE(triangle_count(ship_model(name).look), 10'000) << name;
  }
}

TEST(Scenery, ABlockHasExactlyItsPartsAndNoTwoAreAlike) {
  for (const size_t count : {1, 2, 3, 77, 600, 1001, 2500, 31'337, 100'000}) {
    const Assembly block = scenery("shipyard block", count);
    std::unordered_set<std::string> names, places;
    for (const Part& part : block.parts) {
      names.insert(part.name);
      places.emplace(reinterpret_cast<const char*>(&part.matrix), sizeof part.matrix);
    }
    EXPECT_EQ(block.parts.size(), count);
    EXPECT_EQ(names.size(), count);
    EXPECT_EQ(places.size(), count);
    EXPECT_THAT(block.parts.back().name, MatchesRegex("FR[0-9]{3} [a-z ]+ [0-9]+"));
  }
}

TEST(Scenery, RefusesUnknownNamesAndBadCounts) {
  EXPECT_TRUE(is_refused("'harbour', 'shipyard block'", [] { scenery("harbor"); }));
  EXPECT_TRUE(is_refused("'tug', 'yacht'", [] { ship_model("junk"); }));
  EXPECT_TRUE(is_refused("only a 'shipyard block'", [] { scenery("box", 2); }));
  EXPECT_TRUE(is_refused("from 1 to 4000000 parts, not 0", [] { scenery("shipyard block", 0); }));
  EXPECT_TRUE(is_refused("not 4000001", [] { scenery("shipyard block", 4'000'001); }));
}

}  // namespace
}  // namespace twinbit::test
