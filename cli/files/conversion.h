// What happens to one file, whether it was named or found in a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "twinbit/io.h"

namespace twinbit::cli {

/// Changes an image whose pixels have an image type and are on the placement's device.
using Operation = std::function<void(Image&, const Placement&)>;

struct Conversion {
  Operation operation;
  bool gives_floats = false;     ///< Whether the result is float32, whatever the input's type.
  std::optional<Layout> layout;  ///< Of `.npy` inputs.
  bool ignore_orientation = false;
  std::optional<FileFormat> format;  ///< Of outputs, where it was asked for.
  int quality = WriteOptions{}.quality;
  bool skip_existing = false;

  /// Throws `UsageError` if no result could be written as `output_format`.
  void require_writable_as(FileFormat output_format) const;

  /// Reads `input` and works on it, for a file of `output_format`. The result is in host memory.
  /// Its warnings, and any error, name the file.
  Image result_of(const std::filesystem::path& input, FileFormat output_format,
                  const Placement& where) const;

  /// Writes `image`, and adds to its warnings.
  void write(Image& image, const std::filesystem::path& output, FileFormat output_format) const;
};

}  // namespace twinbit::cli
