#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

/// Does the work on `named`, or else where its policy finds best, and waits.
void choose_and_run(const Work& work, const std::optional<Device>& named);

}  // namespace twinbit::detail
