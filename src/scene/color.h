#pragma once

#include <optional>
#include <string_view>

#include "twinbit/material.h"

namespace twinbit::detail::scene {

/// From "#rrggbb" in sRGB to linear light. Nothing if the text is anything else.
std::optional<Color> parse_color(std::string_view text);

}  // namespace twinbit::detail::scene
