// Telling formats apart, by content and by name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/input_file.h"
#include "twinbit/io.h"

namespace twinbit::detail {

std::optional<FileFormat> format_of_content(InputFile& file);
/// Throws for a file that is in none of our formats, saying what it is and what to do, if known.
[[noreturn]] void refuse_content(InputFile& file);

/// The last ending of a name, in lower case, as in ".gz".
std::string lower_case_extension(const std::filesystem::path& path);

}  // namespace twinbit::detail
