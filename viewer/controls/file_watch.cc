#include "controls/file_watch.h"

#include <utility>

namespace twinbit::viewer {

FileWatch::FileWatch(std::filesystem::path file)
    : file_(std::move(file)), reported_(os::stamp_of(file_)), last_seen_(reported_) {}

bool FileWatch::has_changed(double now) {
  if (last_look_ && now - *last_look_ < kInterval) return false;
  last_look_ = now;
  const std::optional<os::FileStamp> seen = os::stamp_of(file_);
  const bool is_steady = std::exchange(last_seen_, seen) == seen;
  return seen && is_steady && std::exchange(reported_, seen) != seen;
}

}  // namespace twinbit::viewer
