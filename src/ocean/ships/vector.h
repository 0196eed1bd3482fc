#pragma once

#include "core/vector3.h"

namespace twinbit::detail::ships {

using namespace vector3;

}  // namespace twinbit::detail::ships
