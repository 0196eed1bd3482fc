#include <draco/compression/encode.h>

#include "io/gltf/sheet.h"

namespace twinbit::test {
namespace {

template <class Number>
void add_attribute(draco::Mesh& mesh, draco::GeometryAttribute::Type kind, draco::DataType type,
                   uint8_t components, const Number* numbers) {
  draco::GeometryAttribute layout;
  layout.Init(kind, nullptr, components, type, false, components * sizeof(Number), 0);
  draco::PointAttribute& attribute =
      *mesh.attribute(mesh.AddAttribute(layout, true, mesh.num_points()));
  for (uint32_t at = 0; at < mesh.num_points(); ++at) {
    attribute.SetAttributeValue(draco::AttributeValueIndex(at), numbers + size_t{at} * components);
  }
}

struct Encoding {
  int method = draco::MESH_EDGEBREAKER_ENCODING;
  int bits = 0;  ///< Of positions and normals; 0 loses nothing.
  int unused_attributes = 0;
};

/// The sheet, with its weights as 16-bit fractions.
std::string encoded(const Encoding& encoding = {}) {
  using Kind = draco::GeometryAttribute;
  const RigMesh source = sheet();
  draco::Mesh mesh;
  mesh.set_num_points(source.positions.size());
  for (const auto& [a, b, c] : source.triangles) {
    mesh.AddFace({draco::PointIndex(a), draco::PointIndex(b), draco::PointIndex(c)});
  }
  const std::vector<uint8_t> joints(source.joints.begin(), source.joints.end());
  std::vector<uint16_t> weights(source.weights.size());
  std::ranges::transform(source.weights, weights.begin(),
                         [](float weight) { return std::lround(weight * 65535); });
  add_attribute(mesh, Kind::POSITION, draco::DT_FLOAT32, 3, source.positions[0].data());
  add_attribute(mesh, Kind::NORMAL, draco::DT_FLOAT32, 3, source.normals[0].data());
  add_attribute(mesh, Kind::GENERIC, draco::DT_UINT8, 4, joints.data());
  add_attribute(mesh, Kind::GENERIC, draco::DT_UINT16, 4, weights.data());
  mesh.attribute(3)->set_normalized(true);
  for (int more = 0; more < encoding.unused_attributes; ++more) {
    add_attribute(mesh, Kind::GENERIC, draco::DT_UINT8, 4, joints.data());
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(encoding.method);
  if (encoding.bits > 0) {
    encoder.SetAttributeQuantization(Kind::POSITION, encoding.bits);
    encoder.SetAttributeQuantization(Kind::NORMAL, encoding.bits);
  }
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(mesh, &buffer).ok());
  return {buffer.data(), buffer.size()};
}

GltfParts model_of(const std::string& packed) {
  return {
      .data = packed,
      .views = fmt::format(R"({{"buffer":0,"byteLength":{}}})", packed.size()),
      .accessors = R"({"componentType":5126,"type":"VEC3","count":64},
                          {"componentType":5121,"type":"VEC4","count":64},
                          {"componentType":5123,"type":"VEC4","count":64,"normalized":true},
                          {"componentType":5123,"type":"SCALAR","count":294})",
      .primitives = R"({"attributes":{"POSITION":0,"NORMAL":0,"JOINTS_0":1,"WEIGHTS_0":2},
                            "indices":3,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,
                            "attributes":{"POSITION":0,"NORMAL":1,"JOINTS_0":2,"WEIGHTS_0":3}}}})",
      .nodes = R"({"mesh":0,"skin":0},{})",
      .more = R"(,"skins":[{"joints":[0,1]}],"extensionsRequired":["KHR_draco_mesh_compression"])"};
}

using DracoTest = GltfTest;

TEST_F(DracoTest, DecodesBothMethodsWithAndWithoutLoss) {
  for (const int method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    for (const int bits : {0, 14}) {
      SCOPED_TRACE(fmt::format("method {}, {} bits", method, bits));
      const std::string json = saved(model_of(encoded({method, bits})));
      expect_sheet(rig_of(json).meshes.at(0), bits == 0 ? 1e-5 : 1e-3);
    }
  }
}

TEST_F(DracoTest, ReadMeshDecodesItToo) {
  const RigMesh source = sheet();
  Values expected;
  for (const auto& triangle : source.triangles) {
    for (const uint32_t corner : triangle) {
      expected.insert(expected.end(), source.positions[corner].begin(),
                      source.positions[corner].end());
    }
  }
  EXPECT_THAT(corners(saved(model_of(encoded({draco::MESH_SEQUENTIAL_ENCODING})))),
              testing::Pointwise(testing::DoubleNear(1e-6), expected));
}

TEST_F(DracoTest, ReadsPlainMorphTargetsAndAttributesBesideIt) {
  GltfParts model = model_of(encoded({draco::MESH_SEQUENTIAL_ENCODING}));
  const Vectors moves = sheet().morph_targets[0].positions;
  model.views +=
      fmt::format(R"(,{{"buffer":0,"byteOffset":{},"byteLength":768}})", model.data.size());
  model.accessors += R"(,{"bufferView":1,"componentType":5126,"type":"VEC3","count":64})";
  model.data += bytes_of(moves);
  std::string json =
      replaced(saved(model), R"("indices")", R"("targets":[{"POSITION":4}],"indices")");
  json = replaced(replaced(json, R"("NORMAL":0)", R"("NORMAL":4)"), R"("NORMAL":1,)", "");
  const RigMesh mesh = rig_of(json).meshes.at(0);
  EXPECT_EQ(mesh.morph_targets.at(0).positions, moves);
  EXPECT_EQ(mesh.normals, moves);
}

TEST_F(DracoTest, AllowsForTrianglesThatTheEncoderDropped) {
  expect_sheet(rig_of(replaced(saved(model_of(encoded())), "294", "300")).meshes.at(0), 1e-5);
}

TEST_F(DracoTest, RefusesAHeaderThatClaimsMoreThanTheAccessors) {
  const std::string billion = octets({0x80, 0x94, 0xEB, 0xDC, 0x03});
  // The header has 11 bytes. Edgebreaker has one more, and puts its vertices first.
  const auto claiming = [&](int method, size_t at) {
    return saved(model_of(encoded({method}).replace(at, 1, billion)));
  };
  constexpr std::string_view kVertices = "compression: the data claims 1000000000 vertices";
  constexpr std::string_view kTriangles = "1000000000 triangles, but the accessors have 64 and 98";
  EXPECT_TRUE(rig_fails(claiming(draco::MESH_EDGEBREAKER_ENCODING, 12), kVertices));
  EXPECT_TRUE(rig_fails(claiming(draco::MESH_EDGEBREAKER_ENCODING, 13), kTriangles));
  EXPECT_TRUE(rig_fails(claiming(draco::MESH_SEQUENTIAL_ENCODING, 12), kVertices));
  EXPECT_TRUE(rig_fails(claiming(draco::MESH_SEQUENTIAL_ENCODING, 11), kTriangles));
  EXPECT_TRUE(rig_fails(saved(model_of(encoded({.unused_attributes = 61}))),
                        "claims 258 numbers a vertex"));
}

TEST_F(DracoTest, NamesWhatIsWrong) {
  const std::vector<std::array<std::string_view, 3>> cases = {
      {R"("count":64)", R"("count":65)", "the data has 64 vertices, but the accessors have 65"},
      {R"("NORMAL":1)", R"("NORMAL":9)", "attributes.NORMAL is 9, but the data has no such"},
      {R"("NORMAL":1)", R"("NORMAL":2)",
       "attributes.NORMAL has 4 numbers a vertex, but must have 3"},
      {R"("bufferView":0)", R"("bufferView":1)", "compression.bufferView is 1, which is out"}};
  const std::string packed = encoded();
  for (const auto& [from, to, words] : cases) {
    EXPECT_TRUE(rig_fails(replaced(saved(model_of(packed)), from, to), words)) << words;
  }
  const auto with_byte = [&](size_t at, int byte) {
    return saved(model_of(std::string(packed).replace(at, 1, octets({byte}))));
  };
  EXPECT_TRUE(rig_fails(with_byte(0, 0), "the data is not Draco's"));
  EXPECT_TRUE(rig_fails(with_byte(5, 3), "version 3.2 of Draco", ErrorKind::unsupported_file));
  EXPECT_TRUE(rig_fails(with_byte(7, 0), "not a mesh", ErrorKind::unsupported_file));
  EXPECT_TRUE(rig_fails(with_byte(8, 7), "Draco has no method 7"));
  for (size_t size = 0; size < packed.size(); size += 1 + size / 8) {
    EXPECT_TRUE(rig_fails(saved(model_of(packed.substr(0, size))), "compression: the data is"));
  }
}

TEST_F(DracoTest, DamagedDataLoadsOrIsAnError) {
  for (const int method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    const std::string packed = encoded({method, 14});
    int refused = 0;
    for (size_t at = 0; at < packed.size(); at += 3) {
      std::string damaged = packed;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
      try {
        EXPECT_EQ(rig_of(saved(model_of(damaged))).meshes.at(0).positions.size(), 64);
      } catch (const Error& error) {
        EXPECT_NE(error.kind(), ErrorKind::out_of_memory) << "byte " << at;
        ++refused;
      }
    }
    EXPECT_GT(refused, 0);
  }
}

}  // namespace
}  // namespace twinbit::test
