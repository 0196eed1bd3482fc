// Seeded rigs with all that a real one may hold, for the proof.
#pragma once

#include "core/random.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

struct RigRecipe {
  int nodes = 1;
  /// A node's parent is among so many nodes before it: 1 makes a chain.
  int reach = 1;
  /// No node has uneven scales or a matrix, so that a compact palette is allowed.
  bool is_uniform = false;
  int clips = 0;
  int most_vertices = 1;  ///< Of each mesh.
};

/// From -`most` to `most`; now and then 0, or as tiny as exporters leave them, or subnormal.
float awkward_number(Random& random, float most);

Transform random_transform(Random& random, bool is_uniform);

/// It has one or two skins, a few meshes, some of them morphed, and two masks.
Rig random_rig(Random& random, const RigRecipe& recipe);

}  // namespace twinbit::detail
