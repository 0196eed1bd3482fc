// What happens to one file, whether it was named or found in a folder.
#pragma once

#include <filesystem>
#include <optional>

#include "files/workpiece.h"
#include "twinbit/io.h"

namespace twinbit::cli {

/// What was written.
struct Converted {
  AnyView pixels;  ///< In host memory, or in the output itself.
  Layout layout = Layout::hwc;
  std::vector<std::string> warnings;
};

struct Conversion {
  Operation operation;
  bool gives_floats = false;     ///< Whether the result is float32, whatever the input's type.
  std::optional<Layout> layout;  ///< Of `.npy` inputs.
  bool ignore_orientation = false;
  std::optional<FileFormat> format;  ///< Of outputs, where it was asked for.
  int quality = WriteOptions{}.quality;
  bool skip_existing = false;
  bool has_memory_limit = false;

  /// Throws `UsageError` if no result could be written as `output_format`.
  void require_writable_as(FileFormat output_format) const;

  /// Reads `input` and works on it, for a file of `output_format`. The result is in host memory.
  /// Its warnings, and any error, name the file.
  Image result_of(const std::filesystem::path& input, FileFormat output_format,
                  const Placement& where) const;

  /// Likewise, and writes the result, in a folder that it makes if need be. From `.npy` to `.npy`,
  /// the arrays stay in their files if they are large or memory is limited.
  Converted convert(const std::filesystem::path& input, const std::filesystem::path& output,
                    FileFormat output_format, const Placement& where) const;

 private:
  void work_on(Workpiece& piece, FileFormat output_format, const Placement& where,
               std::vector<std::string>& warnings) const;
  std::optional<Converted> convert_in_ranges(const std::filesystem::path& input,
                                             const std::filesystem::path& output,
                                             const Placement& where) const;
};

}  // namespace twinbit::cli
