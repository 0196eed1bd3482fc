#pragma once

#include <vector>

#include "io/gltf/budget.h"
#include "io/gltf/node_tree.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

/// All of a document's nodes, in the scene or not.
std::vector<RigNode> read_rig_nodes(GltfDocument& document, const NodeTree& tree,
                                    NumberBudget& budget);

/// glTF forbids a matrix on a node that a clip moves, but some exporters write one. This gives such
/// nodes a position, a rotation and a scale instead. It refuses a matrix that shears or flattens.
void split_animated_matrices(Rig& rig);

}  // namespace twinbit::detail
