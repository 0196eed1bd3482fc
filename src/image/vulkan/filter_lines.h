// Long filters and strong shrinks of any type, one axis at a time.
#pragma once

#include "image/gpu/line_passes.h"

namespace twinbit::detail {

/// At least the loop trips of a thread in any pass along `axis`.
int64_t line_pass_trips(const FilterAxis& axis);

void dispatch_line_pass(Queue& queue, const LinePass& pass);

}  // namespace twinbit::detail
