#pragma once

#include <filesystem>

#include "command.h"
#include "device_choice.h"
#include "files/conversion.h"

namespace twinbit::cli {

/// Converts every image below `input`, several at a time, into a mirror of the folder or into one
/// stacked `.npy`, and prints the report. A damaged image fails the command but stops nothing.
ExitStatus convert_folder(const std::filesystem::path& input, const std::filesystem::path& output,
                          const Conversion& conversion, const DeviceChoice& device, bool json);

}  // namespace twinbit::cli
