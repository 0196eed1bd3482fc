// The filters as functions. They use no libm, whose last bits vary from platform to platform.
#pragma once

#include "twinbit/image.h"

namespace twinbit::detail {

struct FilterShape {
  double half_width;
  double (*at)(double offset);
};

/// For any filter but `nearest`.
FilterShape shape_of(Filter filter);

/// exp(-t * t / 2).
double bell(double t);

}  // namespace twinbit::detail
