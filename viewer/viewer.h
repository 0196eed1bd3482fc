#pragma once

#include "render/view_settings.h"

namespace twinbit::viewer {

/// Shows the scene until its window is closed.
void view(const cli::ViewSettings& settings);

}  // namespace twinbit::viewer
