#include "render/solids/part_drawing.h"

#include <glm/geometric.hpp>

namespace twinbit::detail::render {
namespace {

PartRecord record_of(const Part& part, uint body) {
  PartRecord record{.body = body, .tint = color_word(part.tint)};
  for (int row = 0; row < 3; ++row) {
    const std::array<float, 4>& own = part.matrix[row];
    record.rows[row] = {own[0], own[1], own[2], own[3]};
  }
  // Gershgorin's bound on the largest singular value, which is exact unless the part is sheared.
  for (int column = 0; column < 3; ++column) {
    vec3 products(0);
    for (const vec4& row : record.rows) products += vec3(row) * row[column];
    record.scale = std::max(record.scale, std::sqrt(glm::dot(glm::abs(products), vec3(1))));
  }
  return record;
}

bool mirrors(const PartRecord& part) {
  return glm::dot(vec3(part.rows[0]), glm::cross(vec3(part.rows[1]), vec3(part.rows[2]))) < 0;
}

/// A mirror turns triangles inside out, so mirrored parts get a shape of their own.
void add_assembly(const Assembly& assembly, uint body, int first_texture, ShapeTable& table,
                  std::vector<PartRecord>& parts) {
  std::vector<std::vector<PartRecord>> by_shape(2 * assembly.shapes.size());
  for (const Part& part : assembly.parts) {
    const PartRecord record = record_of(part, body);
    by_shape[2 * part.shape + (mirrors(record) ? 1 : 0)].push_back(record);
  }
  for (size_t index = 0; index < by_shape.size(); ++index) {
    if (by_shape[index].empty()) continue;
    ShapeMesh mesh;
    for (const Surface& surface : assembly.shapes[index / 2].surfaces)
      mesh.add(surface, first_texture);
    if (mesh.indices.empty()) continue;
    if (index % 2 == 1) mesh.reverse();
    const auto first = static_cast<uint>(parts.size());
    for (PartRecord& record : by_shape[index]) {
      record.shape = static_cast<uint>(table.shapes.size());
      parts.push_back(record);
    }
    table.add(mesh, first, static_cast<uint>(parts.size()));
  }
}

}  // namespace

PartDrawing::PartDrawing(const DrawPipelines& pipelines, const Scene& scene, TextureList& textures)
    : body_rows_(3 * (scene.ship_looks.size() + 1)), bodies_(pipelines.card.upload(body_rows_)) {
  ShapeTable table;
  std::vector<PartRecord> parts;
  for (uint body = 1; const Assembly& look : scene.ship_looks)
    add_assembly(look, body++, textures.add(look.textures), table, parts);
  for (const Assembly& assembly : scene.assemblies)
    add_assembly(assembly, 0, textures.add(assembly.textures), table, parts);
  batch_ = std::make_unique<Batch>(pipelines.card, table, pipelines.parts);
  batch_->reserve(std::ssize(parts));
  parts_ = pipelines.card.upload(parts);
  batch_->set_items(std::ssize(parts), address_of(parts_));
}

void PartDrawing::place(const World& world, dvec3 eye, FrameRecord& frame) {
  for (size_t body = 0; body < body_rows_.size() / 3; ++body) {
    const std::array<double, 12> matrix =
        body == 0 ? std::array<double, 12>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
                  : world.ship_matrix(static_cast<int>(body) - 1);
    for (int row = 0; row < 3; ++row) {
      const double* own = &matrix[4 * row];
      body_rows_[3 * body + row] = {own[0], own[1], own[2], own[3] - eye[row]};
    }
  }
  frame.world_origin = -eye;
  frame.bodies = address_of(bodies_);
}

void PartDrawing::update(const Recorder& recorder) const {
  recorder.update(vulkan::place_of(bodies_), std::as_bytes(std::span(body_rows_)));
}

}  // namespace twinbit::detail::render
