// Finds how a clip moves a character over the ground, and what is left of the clip without that.
#pragma once

#include <map>

#include "crowd/plan/curve.h"
#include "crowd/plan/skeleton.h"

namespace twinbit::detail::posing {

/// A clip's channels that leave the rest pose. A morph weight is its bone's position.
using Curves = std::map<std::pair<int, Channel>, Curve>;

/// Sets the record's root, and the line or the arc that takes that from where the clip starts to
/// where it ends. Returns the root's tracks in place; none if it goes nowhere.
std::vector<Track> set_travel(ClipRecord& record, const Curves& curves, const Skeleton& skeleton);

}  // namespace twinbit::detail::posing
