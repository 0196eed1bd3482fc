#pragma once

#include <vector>

#include "io/gltf/budget.h"
#include "io/gltf/node_tree.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

/// All of a document's nodes, in the scene or not.
std::vector<RigNode> read_rig_nodes(GltfDocument& document, const NodeTree& tree,
                                    NumberBudget& budget);

}  // namespace twinbit::detail
