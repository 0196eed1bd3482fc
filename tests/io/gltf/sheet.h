// A model for the compressors: a wavy sheet, in which no two vertices are alike.
#pragma once

#include <cmath>

#include "io/gltf/gltf_test.h"

namespace twinbit::test {

/// Its x and y are 0 to 7. It has two joints and one morph target.
inline RigMesh sheet() {
  constexpr uint32_t kSide = 8;
  RigMesh mesh{.influences = 4, .morph_targets = {{}}};
  for (uint32_t at = 0; at < kSide * kSide; ++at) {
    const uint32_t row = at / kSide;
    const auto x = static_cast<float>(at % kSide);
    const auto y = static_cast<float>(row);
    mesh.positions.push_back({x, y, std::sin(x + 2 * y)});
    mesh.normals.push_back({std::sin(x) * std::cos(y), std::sin(x) * std::sin(y), std::cos(x)});
    mesh.morph_targets[0].positions.push_back({0, x / 8, y / 8});
    mesh.joints.insert(mesh.joints.end(), {1, 0, 0, 0});
    mesh.weights.insert(mesh.weights.end(), {.6f + y / 20, .4f - y / 20, 0, 0});
    if (at % kSide == 0 || row == 0) continue;
    mesh.triangles.push_back({at - kSide - 1, at - kSide, at});
    mesh.triangles.push_back({at - kSide - 1, at, at - 1});
  }
  return mesh;
}

/// Whether `mesh` is the sheet, in any order of vertices and triangles. It has no morph target to
/// compare if its encoder takes none.
inline void expect_sheet(const RigMesh& mesh, float tolerance) {
  const RigMesh source = sheet();
  const auto near = [&](const Vector& expected) {
    return testing::Pointwise(testing::FloatNear(tolerance), expected);
  };
  ASSERT_EQ(mesh.positions.size(), source.positions.size());
  ASSERT_EQ(mesh.influences, 4);
  std::vector<uint32_t> origins;
  for (size_t at = 0; at < mesh.positions.size(); ++at) {
    const Vector& position = mesh.positions[at];
    const size_t origin = std::lround(position[0]) + 8 * std::lround(position[1]);
    origins.push_back(origin);
    EXPECT_THAT(position, near(source.positions.at(origin)));
    EXPECT_THAT(mesh.normals.at(at), near(source.normals[origin]));
    for (size_t slot = 0; slot < 4; ++slot) {
      EXPECT_EQ(mesh.joints.at(4 * at + slot), source.joints[4 * origin + slot]);
      EXPECT_NEAR(mesh.weights.at(4 * at + slot), source.weights[4 * origin + slot], tolerance);
    }
    for (const MorphTarget& target : mesh.morph_targets) {
      EXPECT_THAT(target.positions.at(at), near(source.morph_targets[0].positions[origin]));
    }
  }
  Triangles triangles = mesh.triangles;
  for (auto& corners : triangles) {
    for (uint32_t& corner : corners) corner = origins.at(corner);
  }
  EXPECT_THAT(turned(triangles), testing::UnorderedElementsAreArray(turned(source.triangles)));
}

}  // namespace twinbit::test
