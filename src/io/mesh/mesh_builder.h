// What the readers of meshes share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/mesh/point.h"
#include "twinbit/mesh_files.h"

namespace twinbit::detail {

using Corners = std::array<uint32_t, 3>;

/// Refuses too many of either.
void check_mesh_size(int64_t vertices, int64_t triangles);

/// Refuses a point that floats cannot hold.
void check_vertex(const MeshPoint& point);
[[noreturn]] void refuse_no_triangles(const std::optional<std::string>& node);

/// Takes three coordinates from the start of `words`.
MeshPoint take_point(std::string_view& words);

class MeshBuilder {
 public:
  uint32_t vertex_count() const { return positions_.size() / 3; }
  MeshPoint vertex(uint32_t index) const { return point_at(&positions_[size_t{3} * index]); }

  void add_vertex(const MeshPoint& point);
  void add_triangle(const Corners& corners);
  /// The triangles from here on are another part of an assembly.
  void begin_part(std::string name);

  /// Leaves out the vertices that no triangle uses. Refuses a mesh with no triangles.
  Mesh finish(const ReadMeshOptions& options) const;
  /// The same, with a shape of its own for each part that has triangles.
  Assembly finish_assembly(const ReadMeshOptions& options) const;

 private:
  struct PartStart {
    std::string name;
    size_t first_index = 0;
  };

  std::vector<PartStart> parts_ = std::vector<PartStart>(1);
  std::vector<float> positions_;
  std::vector<uint32_t> indices_;
};

/// Picks a file's parts by name, and remembers the others for the message if none has it.
class PartChoice {
 public:
  explicit PartChoice(std::optional<std::string> wanted) : wanted_(std::move(wanted)) {}

  /// True of every part, if no name is wanted.
  bool takes(std::string_view name);
  /// `kind` is the format's word for a part.
  void require_found(std::string_view kind) const;

 private:
  std::optional<std::string> wanted_;
  bool found_ = false;
  std::set<std::string> others_;
};

}  // namespace twinbit::detail
