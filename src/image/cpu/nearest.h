// A pass in which each output is one input, as for `nearest` or a plain crop. It reads only the
// samples that it keeps.
#pragma once

#include "image/filter_passes.h"

namespace twinbit::detail {

inline bool only_picks_samples(const PlanePass& pass) {
  return pass.x->only_picks && pass.y->only_picks && !pass.premultiplied;
}

void pick_samples(Queue& queue, const PlanePass& pass);

}  // namespace twinbit::detail
