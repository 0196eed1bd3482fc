#include <meshoptimizer.h>

#include "io/gltf/sheet.h"

namespace twinbit::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

template <class Encode>
std::string encoded(const Encode& encode) {
  std::string packed(1 << 16, '\0');
  packed.resize(encode(reinterpret_cast<unsigned char*>(packed.data()), packed.size()));
  return packed;
}

std::string packed_attributes(const std::string& bytes, int stride) {
  meshopt_encodeVertexVersion(0);
  return encoded([&](unsigned char* to, size_t room) {
    return meshopt_encodeVertexBuffer(to, room, bytes.data(), bytes.size() / stride, stride);
  });
}

struct Packed {
  std::string data;
  int count = 64;
  int stride = 12;
  std::string_view mode = "ATTRIBUTES";
  std::string_view filter = "NONE";
  std::string_view accessor = R"("componentType":5126,"type":"VEC3")";
  std::string_view primitive = R"({"attributes":{"POSITION":1},"mode":0})";
};

class MeshoptTest : public GltfTest {
 protected:
  /// Accessor 0 is the sheet's plain positions. Accessor 1 is packed, over a buffer with no data.
  std::string json_of(const Packed& packed) const {
    const int bytes = packed.count * packed.stride;
    const GltfParts model{
        .data = bytes_of(source.positions) + packed.data,
        .uri = fmt::format(R"(,"uri":"data.bin"}},{{"byteLength":{},"name":"spare")", bytes),
        .views = fmt::format(
            R"({{"buffer":0,"byteLength":768}},{{"buffer":1,"byteLength":{0},"byteStride":{1},)"
            R"("extensions":{{"EXT_meshopt_compression":{{"buffer":0,"byteOffset":768,)"
            R"("byteLength":{2},"count":{3},"byteStride":{1},"mode":"{4}","filter":"{5}"}}}}}})",
            bytes, packed.stride, packed.data.size(), packed.count, packed.mode, packed.filter),
        .accessors =
            fmt::format(R"({{"bufferView":0,"componentType":5126,"type":"VEC3","count":64}},)"
                        R"({{"bufferView":1,{},"count":{}}})",
                        packed.accessor, packed.count),
        .primitives = std::string(packed.primitive),
        .more = R"(,"extensionsRequired":["KHR_meshopt_compression","EXT_meshopt_compression"])"};
    return saved(model);
  }
  Vectors positions(std::string_view json) const { return rig_of(json).meshes.at(0).positions; }

  RigMesh source = sheet();
  Packed plain{.data = packed_attributes(bytes_of(source.positions), 12)};
};

TEST_F(MeshoptTest, DecodesAttributesUnderEitherName) {
  EXPECT_EQ(positions(json_of(plain)), source.positions);
  EXPECT_EQ(positions(replaced(json_of(plain), "EXT_", "KHR_")), source.positions);
}

TEST_F(MeshoptTest, DecodesDataAtTheHighestRatio) {
  EXPECT_EQ(positions(json_of(
                {.data = packed_attributes(bytes_of(Vectors(99'840)), 12), .count = 99'840})),
            Vectors(99'840));
}

TEST_F(MeshoptTest, DecodesTrianglesAndIndicesOfBothWidthsAndVersions) {
  for (const int version : {0, 1}) {
    meshopt_encodeIndexVersion(version);
    for (const int stride : {2, 4}) {
      for (const std::string_view mode : {"TRIANGLES", "INDICES"}) {
        const std::string data = encoded([&](unsigned char* to, size_t room) {
          const uint32_t* corners = source.triangles[0].data();
          return mode == "INDICES" ? meshopt_encodeIndexSequence(to, room, corners, 294)
                                   : meshopt_encodeIndexBuffer(to, room, corners, 294);
        });
        const std::string accessor =
            fmt::format(R"("componentType":{},"type":"SCALAR")", 5121 + stride);
        const std::string json = json_of({data, 294, stride, mode, "NONE", accessor,
                                          R"({"attributes":{"POSITION":0},"indices":1})"});
        EXPECT_EQ(turned(rig_of(json).meshes.at(0).triangles), turned(source.triangles)) << mode;
      }
    }
  }
}

TEST_F(MeshoptTest, UndoesTheFiltersOfUnitVectors) {
  Floats units;  // As quaternions, the normals are half turns.
  for (const auto& [x, y, z] : source.normals) units.insert(units.end(), {x, y, z, 0});
  struct Case {
    std::string_view filter;
    int stride;
    void (*encode)(void*, size_t, size_t, int, const float*);
  };
  for (const auto& [filter, stride, encode] : {Case{"OCTAHEDRAL", 4, meshopt_encodeFilterOct},
                                               {"OCTAHEDRAL", 8, meshopt_encodeFilterOct},
                                               {"QUATERNION", 8, meshopt_encodeFilterQuat}}) {
    std::string bytes(size_t{64} * stride, '\0');
    encode(bytes.data(), 64, stride, 2 * stride, units.data());
    const std::string accessor = fmt::format(
        R"("componentType":{},"type":"VEC3","normalized":true)", stride == 4 ? 5120 : 5122);
    const Vectors read = positions(
        json_of({packed_attributes(bytes, stride), 64, stride, "ATTRIBUTES", filter, accessor}));
    for (size_t at = 0; at < 64; ++at) {
      Vector expected = source.normals[at];
      // The filter gives whichever of q and -q has its largest component positive.
      if (filter == "QUATERNION" && -std::ranges::min(expected) > std::ranges::max(expected)) {
        for (float& component : expected) component = -component;
      }
      EXPECT_THAT(read.at(at), Pointwise(FloatNear(stride == 4 ? 2e-2 : 1e-4), expected)) << filter;
    }
  }
}

TEST_F(MeshoptTest, UndoesTheExponentialFilter) {
  // 24 bits of mantissa, and then 8 of exponent.
  const std::string bytes = little(4, {0x00000003, 0xFE000005, 0x04FFFFFF});
  EXPECT_EQ(positions(json_of(
                {.data = packed_attributes(bytes, 12), .count = 1, .filter = "EXPONENTIAL"})),
            (Vectors{{3, 1.25, -16}}));
}

TEST_F(MeshoptTest, FallsBackOnlyWhereTheDecoderIsTooOld) {
  const auto with_fall_back = [&](const std::string& json) {
    return replaced(json, R"("name":"spare")", R"("uri":"spare.bin")");
  };
  EXPECT_EQ(positions(with_fall_back(json_of(plain))), source.positions);
  folder.put("spare.bin", bytes_of(source.normals));
  plain.data[0] = '\xA9';
  EXPECT_EQ(positions(with_fall_back(json_of(plain))), source.normals);
  EXPECT_TRUE(
      rig_fails(json_of(plain), "uses version 9 of ATTRIBUTES", ErrorKind::unsupported_file));
}

TEST_F(MeshoptTest, NamesWhatIsWrong) {
  const std::string& data = plain.data;
  const std::vector<std::pair<Packed, std::string_view>> cases = {
      {{data, 32}, "bufferViews[1].extensions.EXT_meshopt_compression is damaged"},
      {{data.substr(0, data.size() - 1)}, "its data does not decode to 64 elements"},
      {{""}, "its data is not of the mode ATTRIBUTES"},
      {{data, 40'000'000}, "promises 480000000 bytes, which is more than its"},
      {{data, 64, 14}, "byteStride is 14, but ATTRIBUTES needs a multiple of 4, up to 256"},
      {{data, 64, 12, "INDICES"}, "byteStride is 12, but INDICES needs"},
      {{"\xE1", 64, 4, "TRIANGLES"}, "count is 64, which is not 3 for each triangle"},
      {{"\xD1", 64, 4, "INDICES", "OCTAHEDRAL"}, "which is no filter of INDICES"},
      {{data, 64, 12, "POINTS"}, R"(mode is "POINTS", but must be)"},
      {{data, 64, 12, "ATTRIBUTES", "BLUR"}, R"(filter is "BLUR")"},
      {{data, 64, 12, "ATTRIBUTES", "QUATERNION"}, "byteStride is 12, but QUATERNION needs"}};
  for (const auto& [packed, words] : cases) EXPECT_TRUE(rig_fails(json_of(packed), words)) << words;
  EXPECT_TRUE(rig_fails(replaced(json_of(plain), R"("count":64)", R"("count":9e15)"),
                        "elements of 12 bytes, but its view has 768 bytes"));
  EXPECT_TRUE(rig_fails(replaced(json_of(plain), R"("byteOffset":768)", R"("byteOffset":769)"),
                        "EXT_meshopt_compression ends at byte"));
}

}  // namespace
}  // namespace twinbit::test
