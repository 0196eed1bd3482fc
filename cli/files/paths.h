#pragma once

#include <filesystem>
#include <string>

#include "command.h"

namespace twinbit::cli {

/// A required argument that is known by its place.
Option path_argument(const std::string& name, const std::string& help,
                     std::filesystem::path& target);

/// `message`, led by the file's name unless it holds it already.
std::string about_file(const std::filesystem::path& file, const std::string& message);

/// How the name ends, in lower case and with its dot.
std::string ending_of(const std::filesystem::path& file);

/// Returns the output's ending, and throws `UsageError` unless it is one of `endings`. A name with
/// none, such as /dev/stdout, counts as the first.
std::string choose_ending(const std::filesystem::path& output,
                          std::initializer_list<std::string_view> endings);

/// Makes `folder`, and those above it, where they are missing.
void create_folder(const std::filesystem::path& folder);

/// Throws `UsageError` if they are one file, by whatever names.
void require_not_input(const std::filesystem::path& output, const std::filesystem::path& input);

/// Throws now what writing `file` would throw after the work. It leaves nothing behind.
void require_writable(const std::filesystem::path& file);

}  // namespace twinbit::cli
