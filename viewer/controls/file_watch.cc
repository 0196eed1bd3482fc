#include "controls/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace twinbit::viewer {

FileWatch::FileWatch(std::filesystem::path file)
    : file_(std::move(file)), reported_(look()), last_seen_(reported_) {}

bool FileWatch::has_changed(double now) {
  if (last_look_ && now - *last_look_ < kInterval) return false;
  last_look_ = now;
  const std::optional<Stamp> seen = look();
  const bool is_steady = std::exchange(last_seen_, seen) == seen;
  return seen && is_steady && std::exchange(reported_, seen) != seen;
}

// The time of the last change of status, unlike that of modification, cannot be set back.
std::optional<FileWatch::Stamp> FileWatch::look() const {
  struct stat status{};
  if (stat(file_.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Stamp{static_cast<int64_t>(status.st_dev), static_cast<int64_t>(status.st_ino),
               status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace twinbit::viewer
