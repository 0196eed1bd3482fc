#include <draco/compression/encode.h>

#include "io/gltf/gltf_test.h"
#include "support/shared_data.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;
using Coordinates = std::vector<std::array<float, 2>>;

constexpr std::string_view kTextured =
    R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})";

class PaintTest : public GltfTest {
 protected:
  void SetUp() override {
    GltfTest::SetUp();
    picture("a.png", {1, 2, 3}, {255, 0, 51, 0, 102, 153});
  }

  std::string picture(std::string_view name, const Shape& shape, const Values& values,
                      Type type = Type::uint8) {
    std::string content =
        written(name, {.pixels = array_of(type, shape, values)}, {.quality = 100});
    folder.put(name, content);
    return content;
  }

  /// A triangle with two sets of texture coordinates.
  static GltfParts painted(std::string_view material, std::string_view image = R"({"uri":"a.png"})",
                           std::string_view texture = R"({"source":0})") {
    GltfParts model{
        .primitives = R"({"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2},"material":0})",
        .more = fmt::format(R"(,"materials":[{}],"textures":[{}],"images":[{}])", material, texture,
                            image)};
    model.add(floats({0, 0, 1, 0, 0, 1}), 5126, "VEC2", 3);
    model.add(little(2, {65535, 65535, 0, 65535, 65535, 0}), 5123, "VEC2", 3, true);
    return model;
  }

  Rig rig_with_paint(const GltfParts& model) {
    Rig rig = read_rig(folder.put("model.gltf", saved(model)), {.paint = true});
    warnings = rig.warnings;
    return rig;
  }
  Paint paint_of(const GltfParts& model) { return rig_with_paint(model).meshes.at(0).paint; }
};

TEST_F(PaintTest, ReadsFactorsAndTheirDefaults) {
  Material material = paint_of(painted(R"({"doubleSided":true,"pbrMetallicRoughness":
      {"baseColorFactor":[0.5,0.25,1.5,0.1],"metallicFactor":0.75,"roughnessFactor":0.125}})"))
                          .material;
  EXPECT_THAT(material.color, ElementsAre(0.5, 0.25, 1));
  EXPECT_EQ(material.metallic, 0.75);
  EXPECT_EQ(material.roughness, 0.125);
  EXPECT_TRUE(material.is_double_sided);
  material = paint_of(painted("{}")).material;
  EXPECT_THAT(material.color, ElementsAre(1, 1, 1));
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_FALSE(material.is_double_sided);
  EXPECT_EQ(paint_of({}).material.color, Material{}.color);
  EXPECT_EQ(paint_of(painted(R"({"extensions":{"KHR_materials_unlit":{}}})")).material.metallic, 0);
}

TEST_F(PaintTest, TakesTheMeanOfAMetallicRoughnessTexture) {
  const Rig rig = rig_with_paint(painted(
      R"({"pbrMetallicRoughness":{"metallicFactor":0.5,"metallicRoughnessTexture":{"index":0}}})"));
  EXPECT_FLOAT_EQ(rig.meshes[0].paint.material.roughness, 0.2);
  EXPECT_FLOAT_EQ(rig.meshes[0].paint.material.metallic, 0.2);
  EXPECT_TRUE(rig.textures.empty());
}

TEST_F(PaintTest, ReadsSpecularGlossinessAsPlainPaint) {
  const Material material =
      paint_of(painted(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor":[0.5,0,1,1],"glossinessFactor":0.75,"diffuseTexture":{"index":0}}}})"))
          .material;
  EXPECT_THAT(material.color, ElementsAre(0.5, 0, 1));
  EXPECT_EQ(material.roughness, 0.25);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.texture, 0);
}

TEST_F(PaintTest, DecodesEachKindOfImageToRgb) {
  const auto pixels_of = [&](const GltfParts& model) {
    return rig_with_paint(model).textures.at(0).pixels;
  };
  const Texture texture = rig_with_paint(painted(kTextured)).textures.at(0);
  EXPECT_EQ(texture.width, 2);
  EXPECT_EQ(texture.height, 1);
  EXPECT_THAT(texture.pixels, ElementsAre(255, 0, 51, 0, 102, 153));

  picture("a.png", {1, 2, 2}, {2570, 0, 65535, 9}, Type::uint16);
  EXPECT_THAT(pixels_of(painted(kTextured)), ElementsAre(10, 10, 10, 255, 255, 255));
  picture("a b.jpg", {1, 1}, {77});
  EXPECT_THAT(pixels_of(painted(kTextured, R"({"uri":"a%20b.jpg"})")), ElementsAre(77, 77, 77));

  const std::string webp = picture("a.webp", {1, 1, 4}, {1, 2, 3, 200});
  GltfParts embedded = painted(kTextured, R"({"bufferView":3})",
                               R"({"extensions":{"EXT_texture_webp":{"source":0}}})");
  embedded.add(webp, 5121, "SCALAR", 1);
  EXPECT_THAT(pixels_of(embedded), ElementsAre(1, 2, 3));
  std::string uri = "data:image/webp,";
  for (const uint8_t byte : webp) uri += fmt::format("%{:02x}", byte);
  EXPECT_THAT(pixels_of(painted(kTextured, R"({"uri":")" + uri + "\"}")), ElementsAre(1, 2, 3));
}

TEST_F(PaintTest, ChoosesAndTransformsCoordinates) {
  const auto coordinates_of = [&](const std::string& use) {
    return paint_of(painted(replaced(std::string(kTextured), "0", "0," + use))).texture_coordinates;
  };
  EXPECT_EQ(coordinates_of(R"("texCoord":1)"), (Coordinates{{1, 1}, {0, 1}, {1, 0}}));
  EXPECT_EQ(coordinates_of(R"("extensions":{"KHR_texture_transform":{"texCoord":1}})"),
            (Coordinates{{1, 1}, {0, 1}, {1, 0}}));
  // A quarter turn about the image's bottom left corner stays within the image.
  EXPECT_EQ(coordinates_of(R"("extensions":{"KHR_texture_transform":
                {"offset":[0,1],"rotation":1.5707963267948966,"scale":[0.5,0.25]}})"),
            (Coordinates{{0, 1}, {0, 0.5}, {0.25, 1}}));
  EXPECT_TRUE(coordinates_of(R"("texCoord":2)").empty());
}

TEST_F(PaintTest, ReadsVertexColoursWithOrWithoutAlpha) {
  GltfParts model{.primitives = R"({"attributes":{"POSITION":0,"COLOR_0":1}})"};
  model.add(octets({255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 255, 9}), 5121, "VEC4", 3, true);
  const Paint paint = paint_of(model);
  EXPECT_EQ(paint.colors, (Vectors{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
  EXPECT_THAT(paint.material.color, ElementsAre(1, 1, 1));
  EXPECT_EQ(paint_of({.primitives = R"({"attributes":{"POSITION":0,"COLOR_0":0}})"}).colors,
            (Vectors{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
}

TEST_F(PaintTest, ATextureThatCannotBeReadIsAWarning) {
  folder.put("a.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
  folder.put("cut.png", content_of(folder / "a.png").substr(0, 45));
  folder.put("empty.png", "");
  for (const auto& [name, words] : {std::pair{"absent.png", "No such file"},
                                    {"a.ktx2", "KTX2 is not read"},
                                    {"cut.png", "truncated"},
                                    {"empty.png", "it is empty"},
                                    {"data.bin", "not PNG, JPEG or WebP"}}) {
    const Paint paint = paint_of(painted(kTextured, fmt::format(R"({{"uri":"{}"}})", name)));
    EXPECT_EQ(paint.material.texture, -1);
    EXPECT_TRUE(warns_of(warnings, "model.gltf: the texture"));
    EXPECT_TRUE(warns_of(warnings, name));
    EXPECT_TRUE(warns_of(warnings, words));
  }
}

TEST_F(PaintTest, OnlyThoseWhoAskForPaintMeetItsFaults) {
  const GltfParts model = painted(R"({"pbrMetallicRoughness":{"metallicFactor":"much"}})");
  EXPECT_EQ(rig_of(saved(model)).meshes.at(0).paint.material.metallic, 0);
  EXPECT_TRUE(fails_with(ErrorKind::bad_file,
                         "materials[0].pbrMetallicRoughness.metallicFactor must be a number",
                         [&] { paint_of(model); }));
}

TEST_F(PaintTest, DecodesDracosCoordinatesAndColours) {
  using Kind = draco::GeometryAttribute;
  const Floats numbers{0, 0, 0.5, 1, 0, 0.25, 0, 1, 0.75};
  draco::Mesh mesh;
  mesh.set_num_points(3);
  mesh.AddFace({draco::PointIndex(0), draco::PointIndex(1), draco::PointIndex(2)});
  for (const Kind::Type kind : {Kind::POSITION, Kind::TEX_COORD, Kind::COLOR}) {
    const uint8_t size = kind == Kind::TEX_COORD ? 2 : 3;
    Kind layout;
    layout.Init(kind, nullptr, size, draco::DT_FLOAT32, false, size * sizeof(float), 0);
    draco::PointAttribute& attribute = *mesh.attribute(mesh.AddAttribute(layout, true, 3));
    for (uint32_t at = 0; at < 3; ++at) {
      attribute.SetAttributeValue(draco::AttributeValueIndex(at), &numbers[size_t{3} * at]);
    }
  }
  draco::EncoderBuffer buffer;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(mesh, &buffer).ok());
  GltfParts model = painted(kTextured);
  model.add({buffer.data(), buffer.size()}, 5121, "SCALAR", 1);
  model.primitives = R"({"attributes":{"POSITION":0,"TEXCOORD_0":2,"COLOR_0":0},"material":0,
      "extensions":{"KHR_draco_mesh_compression":
      {"bufferView":3,"attributes":{"POSITION":0,"TEXCOORD_0":1,"COLOR_0":2}}}})";
  model.accessors = replaced(model.accessors, R"(5123,"type":"VEC2","count":3,"normalized":true)",
                             R"(5126,"type":"VEC2","count":3)");
  const RigMesh read = rig_with_paint(model).meshes.at(0);
  EXPECT_THAT(read.paint.colors, testing::UnorderedElementsAre(
                                     Vector{0, 0, 0.5}, Vector{1, 0, 0.25}, Vector{0, 1, 0.75}));
  for (int vertex = 0; vertex < 3; ++vertex) {
    EXPECT_THAT(read.paint.texture_coordinates.at(vertex),
                ElementsAre(read.positions[vertex][0], read.positions[vertex][1]));
  }
}

TEST_F(PaintTest, UndoesGltfpacksQuantising) {
  if (std::getenv("CI") == nullptr && std::system("command -v gltfpack >/dev/null") != 0) {
    GTEST_SKIP() << "gltfpack is absent";
  }
  GltfParts model = painted(kTextured);
  model.data.replace(36, 24, floats({2, -1, 5, -1, 2, 3}));
  const std::filesystem::path packed = folder / "packed.glb";
  const std::string command = fmt::format(
      "gltfpack -cc -i '{}' -o '{}'", folder.put("a.gltf", saved(model)).string(), packed.string());
  ASSERT_EQ(std::system(command.c_str()), 0);
  const Assembly assembly = read_assembly(packed);
  EXPECT_THAT(assembly.textures.at(0).pixels, ElementsAre(255, 0, 51, 0, 102, 153));
  const Surface& surface = assembly.shapes.at(0).surfaces.at(0);
  const Matrix3x4& matrix = assembly.parts.at(0).matrix;
  for (int vertex = 0; vertex < 3; ++vertex) {
    const auto [x, y, z] = surface.positions.at(vertex);
    EXPECT_THAT(
        surface.paint.texture_coordinates.at(vertex),
        Pointwise(FloatNear(2e-3), Floats{2 + 3 * x * matrix[0][0], 4 * y * matrix[1][1] - 1}));
  }
}

using RealPaintTest = SharedDataTest;

TEST_F(RealPaintTest, CharactersHaveTheirTextures) {
  for (const char* name : {"khronos/Fox.glb", "humanoid/Knight.glb"}) {
    SCOPED_TRACE(name);
    const Rig rig = read_rig(shared_data("characters") / name, {.paint = true});
    EXPECT_THAT(rig.warnings, testing::IsEmpty());
    ASSERT_EQ(rig.textures.size(), 1);
    EXPECT_EQ(rig.textures[0].pixels.size(), 3 * 1024 * 1024);
    for (const RigMesh& mesh : rig.meshes) {
      EXPECT_EQ(mesh.paint.material.texture, 0);
      EXPECT_EQ(mesh.paint.material.metallic, 0);
      EXPECT_EQ(mesh.paint.texture_coordinates.size(), mesh.positions.size());
    }
  }
}

}  // namespace
}  // namespace twinbit::test
