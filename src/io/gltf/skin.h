#pragma once

#include "io/gltf/budget.h"
#include "io/gltf/document.h"
#include "twinbit/rig.h"

namespace twinbit::detail {

// `skin` is an item of "skins".

void spend_on_skin(const GltfDocument& document, const JsonValue& skin, NumberBudget& budget);
Skin read_skin(GltfDocument& document, const JsonValue& skin);

}  // namespace twinbit::detail
