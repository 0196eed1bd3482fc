#pragma once

#include <filesystem>
#include <optional>

#include "os/os.h"

namespace twinbit::viewer {

/// Looks at a file by its name, so it also sees editors that save by renaming another over it.
class FileWatch {
 public:
  /// The least time between two looks, in seconds.
  static constexpr double kInterval = 0.1;

  /// Make it before reading the file, so that no change falls in between.
  explicit FileWatch(std::filesystem::path file);

  /// True once for each change, when two looks in a row have found the same: a file that is missing
  /// or still growing is being saved. `now` is in seconds, on any clock.
  bool has_changed(double now);

 private:
  std::filesystem::path file_;
  std::optional<os::FileStamp> reported_;
  std::optional<os::FileStamp> last_seen_;
  std::optional<double> last_look_;
};

}  // namespace twinbit::viewer
