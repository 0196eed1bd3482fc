// The kernel of docs/tutorial.md, which also gives its hash.
#pragma once

#include "twinbit/formula.h"

namespace consumer {

using namespace twinbit::formula;

FORMULA void ripple(Cell<2> at, Float wavelength, Out<Float> heights) {
  const Float distance = length(Vec2{Float(at.x - 320), Float(at.y - 240)});
  heights.store(at, cos_turns(distance / wavelength));
}

}  // namespace consumer
