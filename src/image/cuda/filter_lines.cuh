// Long filters and strong shrinks of any type, one axis at a time.
#pragma once

#include "image/gpu/line_passes.h"

namespace twinbit::detail {

void launch_line_pass(Queue& queue, const LinePass& pass);

}  // namespace twinbit::detail
