#include "crowd/skin/skin_tables.h"

#include "core/float_mode.h"

namespace twinbit::detail {

std::shared_ptr<const SkinTables> make_skin_tables(const ModelPlan& plan) {
  const StandardFloatMode mode;
  const std::vector<skinning::Surface> surfaces = skinning::surfaces_of(plan);
  std::vector<float> weights;
  for (const int node : plan.morphed_nodes) {
    const std::vector<float>& own = plan.rig->nodes[node].morph_weights;
    weights.insert(weights.end(), own.begin(), own.end());
  }
  // Not `make_shared`, as the tables cannot move.
  return std::shared_ptr<const SkinTables>(
      new SkinTables{.vertices = skinning::make_vertex_table(surfaces, plan.palette.size()),
                     .boxes = skinning::make_box_table(plan, surfaces),
                     .rest_weights = SharedTable(skinning::list_of(weights).add_axis(0))});
}

}  // namespace twinbit::detail
