// The builder and the fixture that the tests of glTF share.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "io/mesh/mesh_test.h"
#include "twinbit/rig_files.h"

namespace twinbit::test {

using Floats = std::vector<float>;
using Vector = std::array<float, 3>;
using Vectors = std::vector<Vector>;
using Triangles = std::vector<std::array<uint32_t, 3>>;

template <class Element>
std::string bytes_of(const std::vector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

/// Each starts at its least corner, as codecs may turn a triangle.
inline Triangles turned(Triangles triangles) {
  for (auto& corners : triangles) std::ranges::rotate(corners, std::ranges::min_element(corners));
  return triangles;
}

/// One triangle, until a test changes a part.
struct GltfParts {
  std::string data = floats({0, 0, 0, 1, 0, 0, 0, 1, 0});
  std::string uri = R"(,"uri":"data.bin")";
  std::string views = R"({"buffer":0,"byteLength":36})";
  std::string accessors = R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":3})";
  std::string primitives = R"({"attributes":{"POSITION":0}})";
  std::string mesh;  ///< Its other members, each after a comma.
  std::string nodes = R"({"mesh":0})";
  std::string more;

  /// Gives `bytes` a view and an accessor of their own.
  void add(const std::string& bytes, int component_type, std::string_view type, int64_t count,
           bool normalised = false) {
    const auto index = std::ranges::count(views, '{');
    views += fmt::format(R"(,{{"buffer":0,"byteOffset":{},"byteLength":{}}})", data.size(),
                         bytes.size());
    accessors +=
        fmt::format(R"(,{{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})", index,
                    component_type, type, count, normalised ? R"(,"normalized":true)" : "");
    data += bytes;
  }

  std::string json() const {
    return fmt::format(
        R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{}{}}}],"bufferViews":[{}],)"
        R"("accessors":[{}],"meshes":[{{"primitives":[{}]{}}}],"nodes":[{}]{}}})",
        data.size(), uri, views, accessors, primitives, mesh, nodes, more);
  }

  std::string glb() const {
    const std::string text = json();
    return "glTF" + little(4, {2, 28 + std::ssize(text) + std::ssize(data), std::ssize(text)}) +
           "JSON" + text + little(4, {std::ssize(data)}) + "BIN" + '\0' + data;
  }
};

class GltfTest : public MeshTest {
 protected:
  GltfTest() : MeshTest("model.gltf") {}

  std::string saved(const GltfParts& model) const {
    folder.put("data.bin", model.data);
    return model.json();
  }
  std::string edited(std::string_view from, std::string_view to) const {
    return replaced(saved({}), from, to);
  }

  Rig rig_of(std::string_view content) const { return read_rig(folder.put("model.gltf", content)); }
  /// Whether `read_rig` fails in this way, with a message that names the file.
  testing::AssertionResult rig_fails(std::string_view content, std::string_view words,
                                     ErrorKind kind = ErrorKind::bad_file) const {
    const auto call = [&] { rig_of(content); };
    const testing::AssertionResult named = fails_with(kind, "model.gltf: ", call);
    return named ? fails_with(kind, words, call) : named;
  }
};

}  // namespace twinbit::test
