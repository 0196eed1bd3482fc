// One thread's products, in blocks that suit its caches.
#pragma once

#include <span>

#include "linalg/cpu/matmul/method.h"

namespace twinbit::detail {

/// One product of limbs. Several add up to the whole.
struct Pass {
  Limb a = Limb::low;
  Limb b = Limb::low;
};

void multiply_in_blocks(Queue& queue, const MatmulJob& job, const Method& method,
                        std::span<const Pass> passes);

}  // namespace twinbit::detail
