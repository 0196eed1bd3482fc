#pragma once

#include <string_view>

#include "twinbit/material.h"

namespace twinbit::detail {

/// The pixels of a PNG, JPEG or WebP file in memory, as they are stored, less any alpha.
Texture decode_texture(std::string_view bytes);

}  // namespace twinbit::detail
