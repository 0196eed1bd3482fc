// A mesh as the kernels will see it: weights that sum to 1, unit normals, and no tiny numbers.
#pragma once

#include "crowd/model_plan.h"

namespace twinbit::skinning {

using Triple = std::array<float, 3>;

struct Influence {
  int32_t entry;  ///< In the palette.
  float weight;
};

/// What one morph weight adds to each position, or to each normal.
struct Change {
  int32_t weight;  ///< Among the model's.
  std::vector<Triple> values;
};

struct Surface {
  /// Each entry comes once.
  std::span<const Influence> influences_of(size_t vertex) const {
    return {influences.data() + starts[vertex], influences.data() + starts[vertex + 1]};
  }

  std::vector<Triple> positions;
  std::vector<Triple> normals;
  std::vector<Influence> influences;
  std::vector<size_t> starts;  ///< Of each vertex's influences, and their end.
  std::vector<Change> position_changes;
  std::vector<Change> normal_changes;
};

/// One for each of the plan's meshes.
std::vector<Surface> surfaces_of(const detail::ModelPlan& plan);

/// As a float, or 0 if it is smaller than `least`.
float kept(double value, float least);

}  // namespace twinbit::skinning
