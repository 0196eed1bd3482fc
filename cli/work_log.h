#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "print/terminal.h"
#include "twinbit/placement.h"

namespace twinbit::cli {

/// Hears what a command's operations do, on any thread, and tells the user.
class WorkLog {
 public:
  WorkLog() = default;
  /// Sums up the choices that were explained once and then repeated.
  ~WorkLog();
  WorkLog(const WorkLog&) = delete;
  WorkLog& operator=(const WorkLog&) = delete;

  /// Prints each new choice from now on.
  void start_explaining() { explains_ = true; }
  /// Sets the callbacks of `options`, which must not outlive the log.
  void listen_to(PlacementOptions& options, bool is_device_named);

  /// The devices that have done any work, as in "cpu+cuda:0". Empty if none has.
  std::string devices() const;
  std::vector<std::string> warnings() const;

 private:
  struct Calls {
    int64_t count = 0;
    double seconds = 0;
  };

  void record(const Choice& choice, bool is_device_named);
  void warn(const std::string& warning);
  void show_progress(double share);

  bool explains_ = false;
  mutable std::mutex mutex_;
  std::set<std::string> devices_;
  std::map<std::pair<std::string, std::string>, Calls> calls_;  // By operation and devices.
  std::set<std::string> explained_;
  std::vector<std::string> warnings_;
  std::optional<ProgressBar> bar_;
};

}  // namespace twinbit::cli
