#include <algorithm>

#include "scene/copies.h"
#include "scene/tables.h"
#include "scene/transforms_file.h"
#include "twinbit/mesh_files.h"
#include "twinbit/scenery.h"

namespace twinbit::detail::scene {
namespace {

/// The quarter or half turn that makes `up` y.
NodeTransform upright_from(ModelAxis up) {
  // In the order of ModelAxis.
  constexpr std::array<std::array<double, 4>, 6> kTurns = {
      {{0, 0, 1, 1}, {0, 0, -1, 1}, {0, 0, 0, 1}, {1, 0, 0, 0}, {-1, 0, 0, 1}, {1, 0, 0, 1}}};
  return NodeTransform::from_parts({0, 0, 0}, kTurns.at(static_cast<size_t>(up)), {1, 1, 1});
}

NodeTransform read_placement(const Table& table) {
  MeshPoint position{0, 0, 0};
  MeshPoint scale{1, 1, 1};
  double direction = 0;
  table.read("position", position);
  table.read_one_or_each("scale", scale);
  table.read("direction", direction);
  if (std::ranges::count(scale, 0) > 0) table.refuse("scale", "a scale of 0 leaves nothing to see");
  NodeTransform placement =
      turned_by(direction) * NodeTransform::from_parts({0, 0, 0}, {0, 0, 0, 1}, scale);
  placement.columns[3] = position;
  return placement;
}

/// It stays upright, whichever axis is up in its transforms.
Assembly make_scenery(const Table& table, const std::string& name, std::optional<int64_t> count,
                      const NodeTransform& upright) {
  try {
    Assembly model = scenery(name, count);
    const NodeTransform to_file = upright.transposed();
    for (Part& part : model.parts) {
      part.matrix = (to_file * NodeTransform::from_rows(part.matrix)).rows();
    }
    return model;
  } catch (const Error& error) {
    table.blame(error, "count");
  }
}

std::vector<Copy> read_transforms(const Table& table, const std::filesystem::path& file,
                                  const NodeTransform& upright, Warnings& warnings) {
  try {
    Warnings found;
    std::vector<Copy> copies = read_copies(file, upright, found);
    for (const std::string& text : found) warnings.push_back(table.about("transforms", text));
    return copies;
  } catch (const Error& error) {
    table.blame(error, "transforms");
  }
}

}  // namespace

Assembly read_model_file(const Table& table, std::string_view key,
                         const std::optional<std::string>& node, Warnings& warnings) {
  std::filesystem::path file;
  table.read(key, file);
  try {
    Assembly model = read_assembly(file, {.node = node});
    for (const std::string& text : model.warnings) warnings.push_back(table.about(key, text));
    return model;
  } catch (const Error& error) {
    table.blame(error, error.kind() == ErrorKind::invalid_argument ? "node" : key);
  }
}

void add_parts(const Table& table, const ReadSceneOptions& options, Scene& scene) {
  table.forbid({"file"}, "is spelt model here, as in model = \"engine.glb\"");
  table.allow({"model", "mesh", "node", "count", "transforms", "color", "position", "direction",
               "scale", "up"});
  table.require_any({"model", "mesh"});
  table.allow_one_of({"model", "mesh"});
  const std::string_view key = table.has("mesh") ? "mesh" : "model";
  const std::optional<std::string> name = table.name_or_file(key, scenery_names(), "engine.glb");
  if (name) table.forbid({"node"}, "is only for a model from a file");
  if (name != "shipyard block") {
    table.forbid({"count"}, "is only for the \"shipyard block\"; repeat a model with transforms");
  }
  std::optional<std::string> node;
  std::optional<int> count;
  std::optional<Color> color;
  std::optional<std::filesystem::path> transforms;
  table.read("node", node);
  table.read("count", count);
  table.read("color", color);
  table.read("transforms", transforms);
  const NodeTransform upright = upright_from(read_axis(table, "up").value_or(ModelAxis::plus_y));
  const NodeTransform placement = read_placement(table) * upright;
  if (options.ocean_only) return;

  Assembly model = name ? make_scenery(table, *name, count, upright)
                        : read_model_file(table, key, node, scene.warnings);
  std::vector<Copy> copies(1);
  if (transforms) copies = read_transforms(table, *transforms, upright, scene.warnings);
  for (Copy& copy : copies) {
    copy.transform = placement * copy.transform;
    if (!copy.color) copy.color = color;
  }
  try {
    scene.assemblies.push_back(copied(std::move(model), copies));
  } catch (const Error& error) {
    table.blame(error, "transforms");
  }
}

}  // namespace twinbit::detail::scene
