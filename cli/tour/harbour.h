// The tour's last picture.
#pragma once

#include <filesystem>
#include <string_view>

#include "render/filming.h"

namespace twinbit::cli {

/// examples/scenes/harbour.toml, as it was when the command was built.
extern const std::string_view kHarbourScene;

/// Computes it on `device` if that is a GPU, and otherwise on `cpu`. Throws as `film` does.
FilmingReport draw_harbour(const std::filesystem::path& file, Device device, Device cpu);

}  // namespace twinbit::cli
