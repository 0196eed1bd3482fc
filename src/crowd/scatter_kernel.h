#pragma once

#include "twinbit/formula.h"

namespace twinbit::crowd {

using namespace formula;

/// Each of `changes` is a row's number, and then its words.
FORMULA void scatter_rows(Cell<2> at, In<Int> changes, Out<Int> rows) {
  rows.store({changes[{at.y, 0}], at.x}, changes[{at.y, at.x + 1}]);
}

}  // namespace twinbit::crowd
