#include "io/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include "io/file_errors.h"

namespace twinbit::detail {
namespace {

/// Lower modes are points and lines.
enum Mode : int64_t { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

std::vector<Corners> unrolled(int64_t mode, std::span<const uint32_t> corners) {
  std::vector<Corners> triangles;
  if (mode == triangle_list) {
    triangles.reserve(corners.size() / 3);
    for (size_t at = 0; at < corners.size(); at += 3) {
      triangles.push_back({corners[at], corners[at + 1], corners[at + 2]});
    }
    return triangles;
  }
  for (size_t at = 0; at + 2 < corners.size(); ++at) {
    // Every second triangle of a strip is listed the other way round.
    const size_t odd = mode == triangle_strip ? at % 2 : 0;
    const uint32_t a = corners[mode == triangle_fan ? 0 : at];
    const uint32_t b = corners[at + 1 + odd];
    const uint32_t c = corners[at + 2 - odd];
    // Repeated corners only join one strip to the next.
    if (a != b && b != c && c != a) triangles.push_back({a, b, c});
  }
  return triangles;
}

}  // namespace

Primitive::Primitive(GltfDocument& document, JsonValue json)
    : document_(&document),
      json_(std::move(json)),
      mode_(json_["mode"].whole_or(triangle_list)),
      vertex_count_(element_count(document, attribute("POSITION"))) {
  if (mode_ > triangle_fan) {
    bad_file("{}.mode is {}, which glTF does not have", json_.place(), mode_);
  }
}

bool Primitive::is_surface() const {
  return mode_ >= triangle_list;
}

int64_t Primitive::corner_count() const {
  const JsonValue indices = json_["indices"];
  return indices.exists() ? element_count(*document_, indices) : vertex_count_;
}

int64_t Primitive::triangle_count() const {
  if (!is_surface()) return 0;
  return mode_ == triangle_list ? corner_count() / 3 : std::max<int64_t>(corner_count() - 2, 0);
}

int Primitive::influence_sets() const {
  int sets = 0;
  while (attribute(fmt::format("JOINTS_{}", sets)).exists() ||
         attribute(fmt::format("WEIGHTS_{}", sets)).exists()) {
    ++sets;
  }
  return sets;
}

void Primitive::spend_on_shape(NumberBudget& budget) const {
  budget.spend_on_list(json_, vertex_count_, 3);
  budget.spend_on_list(json_, triangle_count(), 3);
  if (const JsonValue extension = draco_extension(); extension.exists()) {
    const JsonValue view = document_->follow("bufferViews", extension["bufferView"]);
    budget.spend_on_list(extension, view["byteLength"].whole(), 1);
  }
  for (int sets = influence_sets(); sets > 0; --sets) budget.spend_on_list(json_, vertex_count_, 8);
}

void Primitive::spend_on_normals_and_morphs(NumberBudget& budget) const {
  budget.spend_on_list(json_, vertex_count_, attribute("NORMAL").exists() ? 3 : 0);
  for (int64_t index = 0; index < morph_target_count(); ++index) {
    const JsonValue target = json_["targets"].at(index);
    for (const char* name : {"POSITION", "NORMAL"}) {
      budget.spend_on_list(target, vertex_count_, target[name].exists() ? 3 : 0);
    }
  }
}

void Primitive::spend_on_paint(NumberBudget& budget) const {
  budget.spend_on_list(json_, vertex_count_, attribute("COLOR_0").exists() ? 3 : 0);
  budget.spend_on_list(json_, vertex_count_, material().exists() ? 2 : 0);
}

void Primitive::require_one_for_each_vertex(const JsonValue& reference) const {
  if (const int64_t count = element_count(*document_, reference); count != vertex_count_) {
    bad_file("{} has {} elements, but the primitive has {} vertices", reference.place(), count,
             vertex_count_);
  }
}

const DracoMesh& Primitive::draco_mesh() {
  if (draco_mesh_) return *draco_mesh_;
  const JsonValue extension = draco_extension();
  const JsonValue view = document_->follow("bufferViews", extension["bufferView"]);
  return draco_mesh_.emplace(extension, document_->bytes_of_view(view), vertex_count_,
                             triangle_count());
}

Decoded Primitive::decoded(std::string_view name, ElementType type) {
  const JsonValue id = draco_extension()["attributes"][name];
  if (!id.exists()) return std::nullopt;
  return draco_mesh().attribute(id, type.components);
}

std::vector<float> Primitive::floats(std::string_view name, ElementType type) {
  require_one_for_each_vertex(attribute(name));
  return read_floats(*document_, attribute(name), type, decoded(name, type));
}

std::vector<uint32_t> Primitive::joints(std::string_view name) {
  require_one_for_each_vertex(attribute(name));
  return read_indices(*document_, attribute(name), kVec4, decoded(name, kVec4));
}

std::vector<float> Primitive::vectors(std::string_view name) {
  return attribute(name).exists() ? floats(name, kVec3) : std::vector<float>();
}

std::vector<float> Primitive::morph_vectors(int64_t target, std::string_view name) {
  const JsonValue reference = json_["targets"].at(target)[name];
  if (!reference.exists()) return {};
  require_one_for_each_vertex(reference);
  return read_floats(*document_, reference, kVec3);
}

std::vector<float> Primitive::texture_coordinates(int64_t set) {
  const std::string name = fmt::format("TEXCOORD_{}", set);
  return attribute(name).exists() ? floats(name, kVec2) : std::vector<float>();
}

std::vector<std::array<float, 3>> Primitive::colors() {
  const JsonValue reference = attribute("COLOR_0");
  if (!reference.exists()) return {};
  const bool has_alpha = document_->follow("accessors", reference)["type"].text() == kVec4.name;
  const ElementType type = has_alpha ? kVec4 : kVec3;
  const std::vector<float> numbers = floats("COLOR_0", type);
  std::vector<std::array<float, 3>> colors(vertex_count_);
  for (int64_t at = 0; at < 3 * vertex_count_; ++at) {
    colors[at / 3][at % 3] = std::clamp(numbers[at / 3 * type.components + at % 3], 0.f, 1.f);
  }
  return colors;
}

std::vector<uint32_t> Primitive::corners() {
  const JsonValue indices = json_["indices"];
  const bool is_draco = draco_extension().exists();
  if (!is_draco && !indices.exists()) {
    std::vector<uint32_t> in_order(vertex_count_);
    std::iota(in_order.begin(), in_order.end(), 0);
    return in_order;
  }
  std::vector<uint32_t> corners =
      is_draco ? draco_mesh().corners() : read_indices(*document_, indices, kScalar);
  for (const uint32_t corner : corners) {
    if (corner >= vertex_count_) {
      bad_file("{} holds {}, which is out of range: there are {} vertices", indices.place(), corner,
               vertex_count_);
    }
  }
  return corners;
}

std::vector<Corners> Primitive::triangles() {
  if (!is_surface()) return {};
  // Draco gives a list, whatever the mode.
  if (draco_extension().exists()) return unrolled(triangle_list, corners());
  if (mode_ == triangle_list && corner_count() % 3 != 0) {
    bad_file("{} has {} corners, which is not 3 for each triangle", json_.place(), corner_count());
  }
  return unrolled(mode_, corners());
}

Influences Primitive::influences(int64_t joint_count) {
  Influences all;
  all.count = 4 * influence_sets();
  all.joints.resize(vertex_count_ * all.count);
  all.weights.resize(all.joints.size());
  for (int64_t set = 0; set < all.count / 4; ++set) {
    const std::string name = fmt::format("JOINTS_{}", set);
    const std::vector<uint32_t> indices = joints(name);
    const std::vector<float> weights = floats(fmt::format("WEIGHTS_{}", set), kVec4);
    for (int64_t from = 0; from < std::ssize(indices); ++from) {
      const int64_t to = from / 4 * all.count + 4 * set + from % 4;
      // Exporters leave any joint in an unused slot, and round the last weight to below 0.
      if (weights[from] > 0) all.weights[to] = weights[from];
      if (indices[from] < joint_count) {
        all.joints[to] = indices[from];
      } else if (weights[from] > 0) {
        bad_file("{} holds {}, which is out of range: the skin has {} joints",
                 attribute(name).place(), indices[from], joint_count);
      }
    }
  }
  return all;
}

std::vector<Primitive> primitives_of(GltfDocument& document, const JsonValue& mesh) {
  std::vector<Primitive> primitives;
  const JsonValue list = mesh["primitives"];
  for (int64_t index = 0; index < list.size(); ++index) {
    const JsonValue primitive = list.at(index);
    if (primitive["attributes"]["POSITION"].exists()) primitives.emplace_back(document, primitive);
  }
  return primitives;
}

}  // namespace twinbit::detail
