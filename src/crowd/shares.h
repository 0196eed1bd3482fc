#pragma once

#include <span>

#include "crowd/formulas/scalars.h"

namespace twinbit::detail {

/// Sets how much of each travelling layer's way carries the character from `now` on. That is the
/// layer's part in the pose of its root, which fades and masks decide.
void set_shares(std::span<posing::LayerRecord> layers, posing::Table clips, int64_t now);

}  // namespace twinbit::detail
