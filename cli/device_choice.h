#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.h"
#include "twinbit/placement.h"
#include "work_log.h"

namespace twinbit::cli {

/// What --device and the options beside it say. Opening a name that is no device throws
/// `UsageError`; a device that is missing throws `Error`. Copies share one record of the work.
class DeviceChoice {
 public:
  /// The options, for a command that works in one place.
  Options options_for_one();
  /// The options, for a command that compares devices.
  Options options_for_several();
  /// --device and --threads alone.
  Options options(const std::string& value, const std::string& help);

  /// The number of CPU threads that the command may use.
  int threads() const;
  DeviceOptions device_options() const { return {.threads = threads_}; }

  Placement placement() const { return placement(device_options()); }
  Placement placement(const DeviceOptions& options) const;
  bool has_memory_limit() const { return memory_limit_ > 0; }

  /// The devices that have done the placements' work, as in "cpu+cuda:0". If there was none to do,
  /// it is the one that holds the results.
  std::string devices_used() const;
  /// `earlier`, and then what has been printed of devices that failed.
  std::vector<std::string> with_warnings(std::vector<std::string> earlier) const;

  const std::string& names() const { return names_; }
  /// Whether the choice is left to the command.
  bool is_auto() const { return names_ == "auto"; }
  /// The devices that were named, or under `auto` all that are usable and not emulated.
  std::vector<Device> devices() const;

 private:
  std::string names_ = "auto";
  int threads_ = 0;
  int64_t memory_limit_ = 0;
  std::vector<double> shares_;
  std::shared_ptr<WorkLog> log_ = std::make_shared<WorkLog>();
};

}  // namespace twinbit::cli
