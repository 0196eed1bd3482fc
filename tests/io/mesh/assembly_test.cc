#include "io/gltf/gltf_test.h"
#include "support/shared_data.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;

/// As `corners_of` gives them for the same model.
Values corners_in_world(const Assembly& assembly) {
  Values corners;
  for (const Part& part : assembly.parts) {
    for (const Surface& surface : assembly.shapes.at(part.shape).surfaces) {
      for (const auto& triangle : surface.triangles) {
        for (const uint32_t corner : triangle) {
          const auto [x, y, z] = surface.positions.at(corner);
          for (const auto& row : part.matrix) {
            corners.push_back(row[0] * x + row[1] * y + row[2] * z + row[3]);
          }
        }
      }
    }
  }
  return corners;
}

Names names_of_parts(const Assembly& assembly) {
  Names names;
  for (const Part& part : assembly.parts) names.push_back(part.name);
  return names;
}

class AssemblyTest : public GltfTest {
 protected:
  Assembly assembly_of(const GltfParts& model, const ReadMeshOptions& options = {}) const {
    return read_assembly(folder.put("model.gltf", saved(model)), options);
  }
  testing::AssertionResult is_bad(const GltfParts& model, std::string_view words) const {
    return fails_with(ErrorKind::bad_file, words, [&] { assembly_of(model); });
  }

  static GltfParts instanced(std::string_view attributes) {
    GltfParts model{.nodes = fmt::format(R"({{"name":"bolt","mesh":0,"translation":[0,0,7],
        "extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":{{{}}}}}}}}})",
                                         attributes),
                    .more = R"(,"extensionsRequired":["EXT_mesh_gpu_instancing"])"};
    model.add(floats({1, 0, 0, 2, 0, 0}), 5126, "VEC3", 2);
    model.add(little(2, {0, 0, 0, 32767, 0, 0, 23170, 23170}), 5122, "VEC4", 2, true);
    model.add(floats({1, 1, 1, 3, 1, 1}), 5126, "VEC3", 2);
    return model;
  }
};

TEST_F(AssemblyTest, NodesShareTheirMesh) {
  const GltfParts model{.mesh = R"(,"name":"plate")",
                        .nodes = R"({"name":"deck","translation":[0,5,0],"children":[1,2,3]},
            {"name":"port","mesh":0,"scale":[-1,1,1]},{"mesh":0},
            {"name":"hatch","children":[4]},{"mesh":0,"translation":[1,0,0]},{"mesh":0})",
                        .more = R"(,"scenes":[{"nodes":[0]}])"};
  const Assembly assembly = assembly_of(model);
  ASSERT_EQ(assembly.shapes.size(), 1);
  EXPECT_EQ(assembly.shapes[0].name, "plate");
  EXPECT_THAT(names_of_parts(assembly), ElementsAre("port", "", "hatch"));
  EXPECT_EQ(assembly.parts[0].matrix, (Matrix3x4{{{-1, 0, 0, 0}, {0, 1, 0, 5}, {0, 0, 1, 0}}}));
  EXPECT_EQ(corners_in_world(assembly_of(model, {.node = "hatch"})),
            (Values{1, 5, 0, 2, 5, 0, 1, 6, 0}));
  EXPECT_TRUE(is_refused("no node is named", [&] { assembly_of(model, {.node = "keel"}); }));
}

TEST_F(AssemblyTest, InstancesAreParts) {
  const Assembly assembly = assembly_of(instanced(R"("TRANSLATION":1,"ROTATION":2,"SCALE":3)"));
  EXPECT_THAT(names_of_parts(assembly), ElementsAre("bolt 0", "bolt 1"));
  EXPECT_THAT(corners_in_world(assembly),
              testing::Pointwise(testing::DoubleNear(1e-6),
                                 Values{1, 0, 7, 2, 0, 7, 1, 1, 7, 2, 0, 7, 2, 3, 7, 1, 0, 7}));
  EXPECT_TRUE(is_bad(instanced(R"("TRANSLATION":1,"SCALE":0)"), "SCALE has 3 elements"));
  GltfParts endless = instanced(R"("SCALE":4)");
  endless.accessors += R"(,{"componentType":5126,"type":"VEC3","count":4194305})";
  EXPECT_TRUE(is_bad(endless, "limit of 4194304 parts"));
}

TEST_F(AssemblyTest, ASkinMovesPositionsAndNormals) {
  GltfParts model{
      .primitives = R"({"attributes":{"POSITION":0,"NORMAL":1,"JOINTS_0":2,"WEIGHTS_0":3}})",
      .nodes = R"({"mesh":0,"skin":0,"translation":[9,9,9]},{"scale":[-4,3,1]})",
      .more = R"(,"skins":[{"joints":[1]}])"};
  model.add(floats({1, 1, 0, 0, 0, 2, 0, 0, 0}), 5126, "VEC3", 3);
  model.add(std::string(12, '\0'), 5121, "VEC4", 3);
  model.add(floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}), 5126, "VEC4", 3);
  const Assembly assembly = assembly_of(model);
  EXPECT_EQ(corners_in_world(assembly), (Values{0, 0, 0, 0, 3, 0, -4, 0, 0}));
  EXPECT_EQ(assembly.shapes[0].surfaces[0].normals,
            (Vectors{{-0.6f, 0.8f, 0}, {0, 0, 1}, {0, 1, 0}}));
}

TEST_F(AssemblyTest, RefusesWhatCannotBeDrawn) {
  EXPECT_TRUE(is_bad({.primitives = R"({"attributes":{"POSITION":0},"mode":1})"},
                     "model.gltf: the model holds no triangles"));
  EXPECT_TRUE(is_bad({.nodes = R"({"mesh":0,"scale":[1e300,1,1]})"}, "nodes[0] has a transform"));
  EXPECT_TRUE(is_bad({.nodes = R"({"mesh":1})"}, "nodes[0].mesh is 1"));
}

TEST_F(AssemblyTest, ObjectsGroupsAndSolidsAreParts) {
  const std::filesystem::path obj = folder.put(
      "rack.obj",
      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\no none\no shelf\nf 1 2 4 3\ng lip\nf 4 3 2\n");
  const Assembly rack = read_assembly(obj);
  EXPECT_THAT(names_of_parts(rack), ElementsAre("", "shelf", "shelf/lip"));
  EXPECT_EQ(rack.shapes[0].name, "rack");
  EXPECT_TRUE(rack.shapes[0].surfaces[0].paint.material.is_double_sided);
  EXPECT_EQ(rack.shapes[1].surfaces[0].positions.size(), 4);
  EXPECT_EQ(corners_in_world(rack), corners_of(read_mesh(obj)));
  EXPECT_THAT(names_of_parts(read_assembly(obj, {.node = "lip"})), ElementsAre("shelf/lip"));

  const std::string facet = "outer loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n";
  const std::string stl = fmt::format("solid a\n{0}endsolid\nsolid b\n{0}{0}endsolid\n", facet);
  const Assembly solids = read_assembly(folder.put("two.stl", stl));
  EXPECT_THAT(names_of_parts(solids), ElementsAre("a", "b"));
  EXPECT_EQ(solids.shapes[1].surfaces[0].triangles.size(), 2);
}

using RealAssemblyTest = SharedDataTest;

TEST_F(RealAssemblyTest, HasTheTrianglesOfTheMesh) {
  for (const char* name : {"ship/ShipLight.glb", "ship/BoatLarge.glb", "humanoid/Knight.glb",
                           "khronos/Fox.glb", "khronos/CesiumMan.glb"}) {
    SCOPED_TRACE(name);
    const std::filesystem::path path = shared_data("characters") / name;
    EXPECT_THAT(corners_in_world(read_assembly(path)),
                testing::Pointwise(testing::DoubleNear(1e-4), corners_of(read_mesh(path))));
  }
}

}  // namespace
}  // namespace twinbit::test
