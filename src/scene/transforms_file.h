// The .npy and CSV files that repeat a model.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/copies.h"

namespace twinbit::detail::scene {

/// One or more. `upright` turns the file's axes into the world's, and a `direction` is about the
/// axis that it makes y. Errors and warnings name the file.
std::vector<Copy> read_copies(const std::filesystem::path& path, const NodeTransform& upright,
                              std::vector<std::string>& warnings);

}  // namespace twinbit::detail::scene
