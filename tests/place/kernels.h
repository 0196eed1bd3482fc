#pragma once

#include "twinbit/formula.h"

namespace twinbit::test::kernels {

using namespace formula;

/// Done twice, it gives another result.
FORMULA void bump(Cell<1> at, InOut<Int> values) {
  values.store(at, values[at] * 3 + 1);
}

}  // namespace twinbit::test::kernels
