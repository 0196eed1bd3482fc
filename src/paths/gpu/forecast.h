#pragma once

#include "paths/cost_grid.h"

namespace twinbit::detail {

/// Roughly the nanoseconds of a field on a GPU, which follow from how far its paths wind.
double foretell_gpu_field(const CostGrid& grid, std::span<const GridPoint> goals);

}  // namespace twinbit::detail
