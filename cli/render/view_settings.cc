#include "render/view_settings.h"

#include <algorithm>

#include "files/paths.h"
#include "render/picture_options.h"

namespace twinbit::cli {

CommandHelp ViewSettings::help() {
  return {"view", "Show a scene in a window: fly about, steer its ships and change its sea",
          "twinbit view examples/scenes/harbour.toml"};
}

Options ViewSettings::options() {
  Options all = {path_argument("SCENE", "A TOML file, which is read again when it changes", scene),
                 time_option(time), size_option("The window's size", picture.width, picture.height),
                 grid_option(picture.sea_grid),
                 flag("--paused", "Start with time stopped", paused)};
  std::ranges::move(device.options("auto|cpu|cuda[:N]|vulkan[:N]|reference|A+B",
                                   "Where to compute at first (default auto)"),
                    std::back_inserter(all));
  return all;
}

}  // namespace twinbit::cli
