#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "twinbit/placement.h"

namespace twinbit::cli {

/// What --device and --threads say. Opening a name that is no device throws `UsageError`; a device
/// that is missing throws `Error`.
class DeviceChoice {
 public:
  /// The options, for a command that works in one place.
  Options options_for_one();
  /// The options, for a command that compares devices.
  Options options_for_several();

  /// The number of CPU threads that the command may use.
  int threads() const;
  DeviceOptions device_options() const { return {.threads = threads_}; }

  Placement placement() const { return placement(device_options()); }
  Placement placement(const DeviceOptions& options) const;

  /// Whether the choice is left to the command.
  bool is_auto() const { return names_ == "auto"; }
  /// The devices that were named, or under `auto` all that are usable and not emulated.
  std::vector<Device> devices() const;

 private:
  Options options(const std::string& value, const std::string& help);

  std::string names_ = "auto";
  int threads_ = 0;
};

}  // namespace twinbit::cli
