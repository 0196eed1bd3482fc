#pragma once

#include "twinbit/io.h"

namespace twinbit::detail {

/// Turns (H, W, 4) inks, uint8 or uint16 with 0 for no ink, into RGB; a fifth channel is alpha,
/// and is kept. A usable profile gives sRGB. Either way the result has no profile.
void convert_cmyk_to_rgb(Image& image);

}  // namespace twinbit::detail
