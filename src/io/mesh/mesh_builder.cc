#include "io/mesh/mesh_builder.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/file_errors.h"
#include "io/text/scanning.h"

namespace twinbit::detail {

void check_mesh_size(int64_t vertices, int64_t triangles) {
  constexpr int64_t kMost = int64_t{1} << 27;
  if (vertices > kMost) bad_file("the mesh is past the limit of {} vertices", kMost);
  if (triangles > kMost) bad_file("the mesh is past the limit of {} triangles", kMost);
}

MeshPoint take_point(std::string_view& words) {
  MeshPoint point;
  for (double& coordinate : point) {
    const std::string_view word = take_word(words);
    if (word.empty()) bad_file("a vertex needs three coordinates");
    const std::optional<double> number = parse_double(word);
    if (!number) bad_file("{} is not a number", in_quotes(word));
    coordinate = *number;
  }
  return point;
}

void check_vertex(const MeshPoint& point) {
  for (const double coordinate : point) {
    if (std::isnan(coordinate) || std::abs(coordinate) > std::numeric_limits<float>::max()) {
      bad_file("a vertex has the coordinate {}, which is not a finite float32", coordinate);
    }
  }
}

void refuse_no_triangles(const std::optional<std::string>& node) {
  bad_file("{} holds no triangles", node ? in_quotes(*node) : "the model");
}

void MeshBuilder::add_vertex(const MeshPoint& point) {
  check_mesh_size(vertex_count() + 1, 0);
  check_vertex(point);
  for (const double coordinate : point) positions_.push_back(static_cast<float>(coordinate));
}

void MeshBuilder::add_triangle(const Corners& corners) {
  check_mesh_size(0, std::ssize(indices_) / 3 + 1);
  for (const uint32_t corner : corners) indices_.push_back(corner);
}

void MeshBuilder::begin_part(std::string name) {
  if (parts_.back().first_index == indices_.size()) parts_.pop_back();
  parts_.push_back({std::move(name), indices_.size()});
}

Mesh MeshBuilder::finish(const ReadMeshOptions& options) const {
  if (indices_.empty()) refuse_no_triangles(options.node);
  std::vector<bool> used(vertex_count());
  for (const uint32_t index : indices_) used[index] = true;

  const Array<float> positions({std::count(used.begin(), used.end(), true), 3});
  std::vector<uint32_t> new_index(vertex_count());
  uint32_t kept = 0;
  for (size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) continue;
    std::copy_n(&positions_[3 * index], 3, positions.data() + size_t{3} * kept);
    new_index[index] = kept++;
  }
  const Array<uint32_t> triangles({std::ssize(indices_) / 3, 3});
  std::ranges::transform(indices_, triangles.data(), [&](uint32_t old) { return new_index[old]; });
  return {.positions = positions, .triangles = triangles};
}

Assembly MeshBuilder::finish_assembly(const ReadMeshOptions& options) const {
  if (indices_.empty()) refuse_no_triangles(options.node);
  Assembly assembly;
  std::vector<size_t> last_user(vertex_count(), parts_.size());
  std::vector<uint32_t> new_index(vertex_count());
  for (size_t part = 0; part < parts_.size(); ++part) {
    const auto& [name, first] = parts_[part];
    const size_t end = part + 1 < parts_.size() ? parts_[part + 1].first_index : indices_.size();
    if (first == end) continue;
    assembly.parts.push_back({name, static_cast<int>(assembly.shapes.size())});
    Surface& surface = assembly.shapes.emplace_back(PartShape{name}).surfaces.emplace_back();
    surface.paint.material.is_double_sided = true;  // Neither format says which side is seen.
    surface.triangles.resize((end - first) / 3);
    for (size_t corner = 0; corner < end - first; ++corner) {
      const size_t old = indices_[first + corner];
      if (std::exchange(last_user[old], part) != part) {
        new_index[old] = surface.positions.size();
        std::copy_n(&positions_[3 * old], 3, surface.positions.emplace_back().begin());
      }
      surface.triangles[corner / 3][corner % 3] = new_index[old];
    }
  }
  return assembly;
}

bool PartChoice::takes(std::string_view name) {
  if (!wanted_ || name == *wanted_) {
    found_ = true;
    return true;
  }
  if (!found_ && !name.empty()) others_.emplace(name);
  return false;
}

void PartChoice::require_found(std::string_view kind) const {
  if (!wanted_ || found_) return;
  const std::vector<std::string> names(others_.begin(), others_.end());
  refuse("no {} is named {}; {}", kind, in_quotes(*wanted_),
         names.empty() ? "none has a name" : "there are " + quoted_list(names));
}

}  // namespace twinbit::detail
