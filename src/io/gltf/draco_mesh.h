// A primitive that KHR_draco_mesh_compression has packed. Only draco_mesh.cc includes the library.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "io/gltf/json_value.h"

namespace draco {
class Mesh;
}

namespace twinbit::detail {

class DracoMesh {
 public:
  /// The counts are those of the primitive's accessors, and a stream that claims more is refused
  /// before it is decoded. It may have fewer triangles, as encoders drop those with no area.
  DracoMesh(const JsonValue& extension, std::string_view packed, int64_t vertices,
            int64_t triangles);

  /// `components` for each vertex, as they were stored. `reference` holds the attribute's id.
  std::vector<double> attribute(const JsonValue& reference, int components) const;
  /// Three for each triangle. They are not checked.
  std::vector<uint32_t> corners() const;

 private:
  std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace twinbit::detail
