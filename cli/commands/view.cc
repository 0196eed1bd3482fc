// The window is an executable of its own, because it links the Vulkan loader and X11, and the
// command must start where there are none.
#include <fmt/core.h>

#include <system_error>

#include "commands/commands.h"
#include "os/os.h"
#include "render/view_settings.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

fs::path find_viewer() {
  const fs::path folder = os::own_program().parent_path();
  for (const fs::path& place : {folder, folder.parent_path() / "libexec"}) {
    std::error_code ignored;
    if (fs::exists(place / "twinbit-view", ignored)) return place / "twinbit-view";
  }
  throw std::runtime_error(fmt::format(
      "this build has no viewer: twinbit-view is neither in {} nor in ../libexec. `./run view` "
      "builds it, as does -DTWINBIT_VIEWER=ON; `twinbit render` needs no window",
      folder.string()));
}

class ViewCommand final : public Command {
 public:
  CommandHelp help() const override { return ViewSettings::help(); }

  Options options() override {
    Options options = settings_.options();
    for (Option& option : options) {
      if (!option.name.starts_with("--")) continue;
      option.set = [this, plain = option](const std::string& text) {
        plain.set(text);
        words_.push_back(plain.name);
        if (!plain.value.empty()) words_.push_back(text);
      };
    }
    return options;
  }

  ExitStatus run() override {
    const fs::path viewer = find_viewer();
    words_.insert(words_.begin(), viewer.string());
    words_.insert(words_.end(), {"--", settings_.scene.string()});
    os::become(words_);
  }

 private:
  ViewSettings settings_;
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> view_command() {
  return std::make_unique<ViewCommand>();
}

}  // namespace twinbit::cli
