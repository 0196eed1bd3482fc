// Poses and vertices for any number of times. The work goes in batches, so that the result is the
// only large array, and a device needs room for one batch alone.
#pragma once

#include "twinbit/skinning.h"

namespace twinbit::cli {

struct Posing {
  Model model;
  View<double> times;
  PoseOptions options;
  Placement where;
};

/// What `options.output` names, on the host.
Array<float> poses_of(const Posing& posing);

/// Fills those of `result`, on the host, that are arrays.
void skin_all(const Posing& posing, const Skinned& result);

}  // namespace twinbit::cli
