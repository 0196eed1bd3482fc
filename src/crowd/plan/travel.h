#pragma once

#include "crowd/plan/skeleton.h"

namespace twinbit::detail::posing {

/// Sets the line or the arc that takes `root` from where the clip starts to where it ends, as seen
/// from above. The record's rows are in `clips` already.
void set_travel(ClipRecord& record, Table clips, const Skeleton& skeleton, int root);

}  // namespace twinbit::detail::posing
