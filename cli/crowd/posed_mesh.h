#pragma once

#include "crowd/posing.h"
#include "twinbit/mesh.h"

namespace twinbit::cli {

/// All the characters as one mesh. The first is where its pose puts it, and each of the others is
/// moved along x to stand beside the one before.
Mesh posed_mesh(const Posing& posing);

}  // namespace twinbit::cli
