#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

#include "io/gltf/gltf_test.h"

namespace twinbit::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

const Values kTriangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};

TEST_F(GltfTest, ReadsBuffersFromFilesChunksAndDataUris) {
  EXPECT_EQ(corners(saved({})), kTriangle);
  EXPECT_EQ(corners("\xEF\xBB\xBF\r\n " + saved({})), kTriangle);
  EXPECT_EQ(corners(GltfParts{.uri = ""}.glb()), kTriangle);
  EXPECT_EQ(corners(edited("data.bin",
                           "data:application/octet-stream;base64,"
                           "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA==")),
            kTriangle);
  create_directory(folder / "a b");
  folder.put("a b/é 100%.bin", GltfParts().data);
  for (const char* uri : {"a%20b/%C3%a9%20100%25.bin", "a b/é 100%.bin", R"(a b\\é 100%.bin)"}) {
    EXPECT_EQ(corners(edited("data.bin", uri)), kTriangle) << uri;
  }
}

TEST_F(GltfTest, RefusesUrisThatAreNotRelativeFiles) {
  const std::string own = folder / "data.bin";
  for (const std::string& uri : {"made-up://data.bin" + own, "file://" + own, own, "%2F" + own,
                                 std::string("data.bin%00")}) {
    EXPECT_TRUE(
        fails(edited("data.bin", uri), "relative to the model", ErrorKind::unsupported_file));
  }
}

TEST_F(GltfTest, NamesWhatIsWrongWithABuffer) {
  EXPECT_TRUE(fails(edited("data.bin", "gone.bin"), "gone.bin: No such file"));
  EXPECT_TRUE(fails(saved({.uri = ""}), "buffers[0] is missing"));
  EXPECT_TRUE(fails(edited("data.bin", "data:;base64,AA!A"), "not base64"));
  EXPECT_TRUE(fails(edited("data.bin", "data:;base64,AAAA"), "it has 3 of its 36 bytes"));
}

TEST_F(GltfTest, ComposesTransformsFromParentToChild) {
  const GltfParts model{.nodes = R"({"mesh":0,"scale":[2,3,1],"rotation":[0,0,0.7071,0.7071],
                                 "translation":[1,0,0]},
                                {"children":[0],"matrix":[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]})"};
  EXPECT_THAT(corners(saved(model)),
              Pointwise(DoubleNear(1e-6), Values{2, 0, 5, 2, 2, 5, -4, 0, 5}));
}

TEST_F(GltfTest, AMirroredNodeKeepsItsOutside) {
  EXPECT_EQ(corners(saved({.nodes = R"({"mesh":0,"scale":[-1,1,1]})"})),
            (Values{0, 0, 0, 0, 1, 0, -1, 0, 0}));
  EXPECT_EQ(corners(saved({.nodes = R"({"mesh":0,"scale":[-1,1,1]},
                                       {"children":[0],"scale":[-1,1,1]})"})),
            kTriangle);
}

TEST_F(GltfTest, TakesTheDefaultSceneOrANamedNode) {
  const std::string json =
      saved({.nodes = R"({"name":"hull","mesh":0,"translation":[0,0,9]},
                         {"name":"ship","children":[2,3],"translation":[0,0,1]},
                         {"name":"hull","mesh":0},
                         {"name":"mast","mesh":0,"translation":[0,0,1]},
                         {"name":"spare","mesh":0},{"name":"lamp"})",
             .more = R"(,"scene":1,"scenes":[{"nodes":[0,4]},{"nodes":[1,5]}])"});
  const Values hull = {0, 0, 1, 1, 0, 1, 0, 1, 1};
  const Values ship = {0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 2, 1, 0, 2, 0, 1, 2};
  EXPECT_EQ(corners(json), ship);
  EXPECT_EQ(corners(json, {.node = "ship"}), ship);
  EXPECT_EQ(corners(json, {.node = "hull"}), hull);
  EXPECT_EQ(corners(json, {.node = "spare"}), kTriangle);
  EXPECT_TRUE(fails(json, R"("lamp" holds no triangles)", ErrorKind::bad_file, {.node = "lamp"}));
  EXPECT_TRUE(fails(json, R"(named "Hull"; there are "hull", "lamp", "mast", "ship", "spare")",
                    ErrorKind::invalid_argument, {.node = "Hull"}));
}

TEST_F(GltfTest, UnrollsStripsAndFansAndPassesOverLines) {
  GltfParts model;
  model.add(floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}), 5126, "VEC3", 5);
  model.add(octets({0, 1, 2, 2, 3, 3, 4, 0}), 5121, "SCALAR", 8);
  const auto indices = [&](std::string_view members) {
    model.primitives = fmt::format(
        R"({{"attributes":{{"POSITION":0}},"mode":1}},{{"attributes":{{"POSITION":1}},{}}})",
        members);
    return values_of(mesh_of(saved(model)).triangles);
  };
  EXPECT_EQ(indices(R"("mode":5)"), (Values{0, 1, 2, 1, 3, 2, 2, 3, 4}));
  EXPECT_EQ(indices(R"("mode":6)"), (Values{0, 1, 2, 0, 2, 3, 0, 3, 4}));
  EXPECT_EQ(indices(R"("mode":5,"indices":2)"), (Values{0, 1, 2, 3, 0, 4}));
}

TEST_F(GltfTest, ReadsIndicesOfEachWidthAndChecksThem) {
  for (const auto& [bytes, code] : {std::pair{1, 5121}, {2, 5123}, {4, 5125}}) {
    GltfParts model{.primitives = R"({"attributes":{"POSITION":0},"indices":1})"};
    GltfParts beyond = model;
    model.add(little(bytes, {1, 2, 0}), code, "SCALAR", 3);
    EXPECT_EQ(corners(saved(model)), (Values{1, 0, 0, 0, 1, 0, 0, 0, 0}));
    beyond.add(little(bytes, {1, 3, 0}), code, "SCALAR", 3);
    EXPECT_TRUE(fails(saved(beyond), "indices holds 3, which is out of range"));
  }
}

TEST_F(GltfTest, ReadsStridedQuantisedPositions) {
  const auto positions = [&](int bytes, int code, int64_t x, bool normalised) {
    return corners(
        saved({.data = little(bytes, {9, x, 0, 0, 9, 0, x, 0, 9, 0, 0, x}),
               .views = fmt::format(R"({{"buffer":0,"byteLength":{},"byteStride":{}}})", 12 * bytes,
                                    4 * bytes),
               .accessors = fmt::format(R"({{"bufferView":0,"byteOffset":{},"componentType":{},)"
                                        R"("type":"VEC3","count":3,"normalized":{}}})",
                                        bytes, code, normalised),
               .more = R"(,"extensionsRequired":["KHR_mesh_quantization","KHR_texture_basisu"])"}));
  };
  const auto diagonal = [](double x) { return Values{x, 0, 0, 0, x, 0, 0, 0, x}; };
  EXPECT_EQ(positions(1, 5120, -128, false), diagonal(-128));
  EXPECT_EQ(positions(1, 5120, -128, true), diagonal(-1));
  EXPECT_EQ(positions(1, 5121, 51, true), diagonal(0.2f));
  EXPECT_EQ(positions(2, 5122, 32767, true), diagonal(1));
  EXPECT_EQ(positions(2, 5123, 65535, false), diagonal(65535));
  EXPECT_EQ(positions(2, 5123, 13107, true), diagonal(0.2f));
}

TEST_F(GltfTest, AppliesSparseValuesOverAViewOrOverZeros) {
  GltfParts model{.accessors = R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":3,
                               "sparse":{"count":1,"values":{"bufferView":2},
                                         "indices":{"bufferView":1,"componentType":5121}}})"};
  model.add(octets({2}), 5121, "SCALAR", 1);
  model.add(floats({7, 8, 9}), 5126, "VEC3", 1);
  EXPECT_EQ(corners(saved(model)), (Values{0, 0, 0, 1, 0, 0, 7, 8, 9}));
  EXPECT_EQ(corners(replaced(saved(model), R"("bufferView":0,)", "")),
            (Values{0, 0, 0, 0, 0, 0, 7, 8, 9}));
  model.data[36] = 3;
  EXPECT_TRUE(fails(saved(model), "sparse.indices holds 3, which is out of range"));
}

TEST_F(GltfTest, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  GltfParts model{
      .primitives = R"({"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}})",
      .nodes = R"({"mesh":0,"skin":0,"translation":[50,0,0]},{},{"translation":[0,0,4]})",
      .more = R"(,"skins":[{"joints":[1,2],"inverseBindMatrices":3}])"};
  model.add(octets({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}), 5121, "VEC4", 3);
  model.add(floats({1, 0, 0, 0, .25, .25, 0, 0, 1, 0, 0, 0}), 5126, "VEC4", 3);
  model.add(floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) +
                floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1}),
            5126, "MAT4", 2);
  EXPECT_EQ(corners(saved(model)), (Values{0, 0, 0, 1, 0, 1.5, 0, 1, 3}));
  EXPECT_TRUE(fails(replaced(saved(model), "[1,2]", "[1]"), "the skin has 1 joints"));
}

TEST_F(GltfTest, RefusesNodesThatAreNotTrees) {
  EXPECT_TRUE(fails(saved({.nodes = R"({"mesh":0,"children":[0]})"}), "form a cycle"));
  EXPECT_TRUE(fails(saved({.nodes = R"({"children":[1]},{"children":[0]})"}), "form a cycle"));
  EXPECT_TRUE(fails(saved({.nodes = R"({"children":[1]},{"children":[2]},{"children":[1]})"}),
                    "nodes[1] is a child of both nodes[0] and nodes[2]"));
}

TEST_F(GltfTest, ReadsADeepHierarchy) {
  GltfParts model;
  for (int node = 0; node < 50'000; ++node) {
    model.nodes += fmt::format(R"(,{{"children":[{}],"translation":[0,0,1]}})", node);
  }
  EXPECT_EQ(corners(saved(model))[2], 50'000);
}

TEST_F(GltfTest, NamesThePlaceOfAFault) {
  const std::vector<std::array<std::string_view, 3>> cases = {
      {R"("mesh":0)", R"("mesh":4)", "nodes[0].mesh is 4, which is out of range"},
      {R"("mesh":0)", R"("mesh":-1)", "nodes[0].mesh must be a whole number"},
      {R"("mesh":0)", R"("children":[1])", "nodes[0].children[0] is 1, which is out of range"},
      {R"("mesh":0)", R"("scale":[1,2])", "nodes[0].scale must be 3 numbers"},
      {R"("mesh":0)", R"("mesh":0,"scale":[1e300,1,1])", "not a finite float32"},
      {R"("mesh":0)", "", "the model holds no triangles"},
      {R"("mesh":0)", "?", "damaged JSON: parse error at line 1"},
      {R"("POSITION":0)", R"("POSITION":1)", "POSITION is 1, which is out of range"},
      {R"(,"count":3)", "", "accessors[0].count is missing"},
      {R"("count":3)", R"("count":6)", "accessors[0] ends at byte 72, but bufferViews[0] has 36"},
      {R"("count":3)", R"("count":2)", "has 2 corners"},
      {R"("buffer":0)", R"("buffer":0,"byteOffset":4)", "bufferViews[0] ends at byte 40"},
      {R"("buffer":0)", R"("buffer":0,"byteStride":4)", "byteStride is 4"},
      {"VEC3", "VEC2", "POSITION must be VEC3"},
      {"5126", "5124", "componentType is 5124"}};
  for (const auto& [from, to, words] : cases) EXPECT_TRUE(fails(edited(from, to), words)) << words;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(fails(saved({.data = floats({0, 0, 0, 1, 0, 0, 0, nan, 0})}), "holds NaN"));
}

TEST_F(GltfTest, RefusesWhatItDoesNotRead) {
  constexpr ErrorKind kKind = ErrorKind::unsupported_file;
  EXPECT_TRUE(fails(saved({.more = R"(,"extensionsRequired":["EXT_mesh_gpu_instancing"])"}),
                    R"(requires the extension "EXT_mesh_gpu_instancing")", kKind));
  EXPECT_TRUE(fails(edited("2.0", "1.0"), R"(glTF "1.0" is not read)", kKind));
  EXPECT_TRUE(fails(R"({"name":"package"})", "not glTF", kKind));
  EXPECT_TRUE(fails("ply\nformat ascii 1.0\n", "not a glTF, GLB, STL or OBJ", kKind));
  EXPECT_TRUE(fails("version git-lfs/spec/v1\noid sha256:0\n", "Git LFS", kKind));
}

TEST_F(GltfTest, RefusesEveryTruncatedGlb) {
  const std::string glb = GltfParts{.uri = ""}.glb();
  for (size_t size = 4; size < glb.size(); ++size) {
    EXPECT_TRUE(fails(glb.substr(0, size), "truncated")) << size;
  }
}

TEST_F(GltfTest, RefusesWhatIsPastTheLimits) {
  EXPECT_TRUE(fails(R"({"extras":)" + std::string(100'000, '['), "limit of 128 levels"));
  EXPECT_EQ(corners(saved({.more = R"(,"extras":"\")" + std::string(200, '[') + '"'})), kTriangle);
  EXPECT_TRUE(fails(edited(R"("byteLength":36)", R"("byteLength":5e9)"), "limit of 4 GiB"));
  // Each copy is within the limit, and none takes room in the file.
  EXPECT_TRUE(fails(saved({.accessors = R"({"componentType":5126,"type":"VEC3","count":9e7})",
                           .nodes = R"({"mesh":0},{"mesh":0})"}),
                    "limit of 134217728 vertices"));
}

}  // namespace
}  // namespace twinbit::test
