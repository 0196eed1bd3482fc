// The command line of `twinbit view`, which the command checks and the viewer's executable obeys.
#pragma once

#include <filesystem>
#include <optional>

#include "command.h"
#include "device_choice.h"
#include "twinbit/render.h"

namespace twinbit::cli {

struct ViewSettings {
  static CommandHelp help();
  /// They write into this object.
  Options options();

  std::filesystem::path scene;
  std::optional<double> time;
  RenderOptions picture;
  bool paused = false;
  DeviceChoice device;
};

}  // namespace twinbit::cli
