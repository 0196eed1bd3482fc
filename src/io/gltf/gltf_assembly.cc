#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "io/file_errors.h"
#include "io/gltf/paint.h"
#include "io/gltf/rest_pose.h"
#include "io/mesh/mesh_formats.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxParts = int64_t{1} << 22;
constexpr int kNoShape = -1;
constexpr std::string_view kInstancing = "EXT_mesh_gpu_instancing";

JsonValue instances_of(const JsonValue& node) {
  return node["extensions"][kInstancing]["attributes"];
}

std::array<float, 3> as_floats(const MeshPoint& point) {
  check_vertex(point);
  return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

/// By the inverse transpose, and of unit length.
std::array<float, 3> moved_normal(const NodeTransform& transform, const MeshPoint& normal) {
  const auto& [x, y, z, origin] = transform.columns;
  const MeshPoint moved = NodeTransform{{cross(y, z), cross(z, x), cross(x, y), {}}}.apply(normal);
  const double length = std::sqrt(dot(moved, moved)) * (transform.mirrors() ? -1 : 1);
  if (!std::isnormal(length)) return {0, 1, 0};
  return as_floats({moved[0] / length, moved[1] / length, moved[2] / length});
}

/// With a pose it is in the world's coordinates, and otherwise in its own.
Surface read_surface(Primitive& primitive, const std::optional<RestPose>& pose) {
  const std::vector<float> positions = primitive.vectors("POSITION");
  const std::vector<float> normals = primitive.vectors("NORMAL");
  Surface surface{.triangles = primitive.triangles()};
  surface.positions.reserve(positions.size() / 3);
  surface.normals.reserve(normals.size() / 3);
  for (int64_t vertex = 0; vertex < primitive.vertex_count(); ++vertex) {
    const NodeTransform transform = pose ? pose->of_vertex(vertex) : NodeTransform{};
    surface.positions.push_back(as_floats(transform.apply(point_at(&positions[3 * vertex]))));
    if (normals.empty()) continue;
    surface.normals.push_back(moved_normal(transform, point_at(&normals[3 * vertex])));
  }
  for (auto& [a, b, c] : surface.triangles) {
    if (pose && pose->of_vertex(a).mirrors()) std::swap(b, c);
  }
  return surface;
}

class AssemblyReader {
 public:
  explicit AssemblyReader(GltfDocument& document)
      : document_(document), nodes_(document.root()["nodes"]), tree_(document) {}

  Assembly read(const std::optional<std::string>& wanted, TextureReader& textures) {
    // A shape is read at the first node that has its mesh. A skin's joints make one of its own.
    std::vector<std::pair<int64_t, int64_t>> owners_of_nodes;
    std::vector<int64_t> owners;
    std::map<int64_t, int64_t> owners_of_meshes;
    int64_t parts = 0;
    for (const int64_t node : chosen_nodes(document_, tree_, wanted)) {
      const JsonValue json = nodes_.at(node);
      const JsonValue mesh = json["mesh"];
      if (!mesh.exists()) continue;
      const int64_t owner = json["skin"].exists()
                                ? node
                                : owners_of_meshes.try_emplace(mesh.whole(), node).first->second;
      if (owner == node) owners.push_back(node);
      owners_of_nodes.emplace_back(node, owner);
      parts += count_instances(json).value_or(1);
      if (parts > kMaxParts) bad_file("the model is past the limit of {} parts", kMaxParts);
    }
    read_shapes(owners, textures);
    assembly_.parts.reserve(parts);
    for (const auto& [node, owner] : owners_of_nodes) {
      if (shapes_of_owners_[owner] != kNoShape) add_parts(node, shapes_of_owners_[owner]);
    }
    if (assembly_.parts.empty()) refuse_no_triangles(wanted);
    assembly_.textures = std::move(textures.textures);
    return std::move(assembly_);
  }

 private:
  void read_shapes(const std::vector<int64_t>& owners, TextureReader& textures) {
    std::vector<PlacedPrimitive> primitives =
        place_primitives(document_, owners, Wanted::surfaces, budget_);
    for (const PlacedPrimitive& placed : primitives) {
      budget_.spend(nodes_, placed.primitive.vertex_count(), 3);
      placed.primitive.spend_on_paint(budget_);
    }
    const RestPalettes palettes = read_rest_palettes(document_, tree_, primitives, budget_);
    shapes_of_owners_.assign(tree_.size(), kNoShape);
    for (PlacedPrimitive& next : primitives) {
      PlacedPrimitive placed = std::move(next);  // What it decodes is freed with it.
      const JsonValue node = nodes_.at(placed.node);
      std::optional<RestPose> pose;
      if (node["skin"].exists()) pose.emplace(document_, tree_, palettes, placed);
      Surface surface = read_surface(placed.primitive, pose);
      if (surface.triangles.empty()) continue;
      surface.paint = read_paint(document_, placed.primitive, textures);
      int& shape = shapes_of_owners_[placed.node];
      if (shape == kNoShape) {
        shape = static_cast<int>(assembly_.shapes.size());
        const JsonValue mesh = document_.follow("meshes", node["mesh"]);
        budget_.spend(mesh, std::ssize(mesh["name"].text_or("")));
        assembly_.shapes.push_back({std::string(mesh["name"].text_or(""))});
      }
      assembly_.shapes[shape].surfaces.push_back(std::move(surface));
    }
  }

  std::optional<int64_t> count_instances(const JsonValue& node) const {
    const JsonValue instances = instances_of(node);
    if (!instances.exists()) return std::nullopt;
    std::optional<int64_t> count;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
      if (!instances[name].exists()) continue;
      const int64_t own = element_count(document_, instances[name]);
      if (count.value_or(own) != own) {
        bad_file("{} has {} elements, but those beside it have {}", instances[name].place(), own,
                 count.value_or(own));
      }
      count = own;
    }
    return count;
  }

  /// Exporters hang a mesh on a nameless child of its node, to give it a transform of its own.
  std::string_view name_of(int64_t node) const {
    const std::string_view own = nodes_.at(node)["name"].text_or("");
    if (!own.empty() || tree_.parent(node) < 0) return own;
    const JsonValue parent = nodes_.at(tree_.parent(node));
    return parent["children"].size() == 1 ? parent["name"].text_or("") : own;
  }

  void add_parts(int64_t node, int shape) {
    const JsonValue json = nodes_.at(node);
    const NodeTransform world = json["skin"].exists() ? NodeTransform{} : tree_.world(node);
    const std::string_view name = name_of(node);
    const auto add = [&](std::string own_name, const NodeTransform& transform) {
      if (!transform.is_within(std::numeric_limits<float>::max())) {
        bad_file("{} has a transform that is not of finite float32", json.place());
      }
      assembly_.parts.push_back({std::move(own_name), shape, transform.rows()});
    };
    const std::optional<int64_t> count = count_instances(json);
    budget_.spend(json, count.value_or(1), std::ssize(name));
    if (!count) return add(std::string(name), world);

    const std::vector<float> positions = read_instances(json, "TRANSLATION", kVec3);
    const std::vector<float> rotations = read_instances(json, "ROTATION", kVec4);
    const std::vector<float> scales = read_instances(json, "SCALE", kVec3);
    for (int64_t index = 0; index < *count; ++index) {
      std::array<double, 4> rotation{0, 0, 0, 1};
      if (!rotations.empty()) std::copy_n(&rotations[4 * index], 4, rotation.begin());
      const NodeTransform local = NodeTransform::from_parts(
          positions.empty() ? MeshPoint{0, 0, 0} : point_at(&positions[3 * index]), rotation,
          scales.empty() ? MeshPoint{1, 1, 1} : point_at(&scales[3 * index]));
      add(name.empty() ? "" : fmt::format("{} {}", name, index), world * local);
    }
  }

  std::vector<float> read_instances(const JsonValue& node, std::string_view name,
                                    ElementType type) {
    const JsonValue reference = instances_of(node)[name];
    return reference.exists() ? read_floats(document_, reference, type) : std::vector<float>();
  }

  GltfDocument& document_;
  JsonValue nodes_;
  NodeTree tree_;
  NumberBudget budget_;
  std::vector<int> shapes_of_owners_;
  Assembly assembly_;
};

}  // namespace

Assembly read_gltf_assembly(InputFile& file, const std::filesystem::path& path,
                            const ReadMeshOptions& options) {
  GltfDocument document(file, path.parent_path(), kInstancing);
  TextureReader textures(document);
  Assembly assembly = AssemblyReader(document).read(options.node, textures);
  assembly.warnings = warnings_of(textures, path);
  return assembly;
}

}  // namespace twinbit::detail
