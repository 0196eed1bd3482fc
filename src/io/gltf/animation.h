#pragma once

#include <span>

#include "io/gltf/budget.h"
#include "io/gltf/document.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

// `animation` is an item of "animations". A channel is passed over if it has no node, if its path
// is an extension's, or if it gives weights to a node with no morph targets.

void spend_on_clip(const GltfDocument& document, const JsonValue& animation,
                   std::span<const RigNode> nodes, NumberBudget& budget);
Clip read_clip(GltfDocument& document, const JsonValue& animation, std::span<const RigNode> nodes);

}  // namespace twinbit::detail
