#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

/// What --times says: numbers, or the name of a file that holds them.
class Times {
 public:
  Times() = default;
  /// Throws `UsageError` for a bad number. It opens no file.
  explicit Times(const std::string& text);

  /// (N) seconds, each within the limit of `pose`.
  Array<double> read() const;

 private:
  Array<double> read_file() const;

  std::vector<double> listed_;
  std::filesystem::path file_;
};

}  // namespace twinbit::cli
