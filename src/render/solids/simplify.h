#pragma once

#include "render/solids/shape_table.h"

namespace twinbit::detail::render {

struct Detail {
  std::vector<uint> indices;
  float error = 0;  ///< About how far it strays from the whole mesh.
  /// The same triangles for shadows, with one vertex for all that are in one place.
  std::vector<uint> outline;
};

/// The whole mesh, and up to `kDetails` - 1 ever coarser choices of its vertices.
std::vector<Detail> details_of(const ShapeMesh& mesh);

}  // namespace twinbit::detail::render
