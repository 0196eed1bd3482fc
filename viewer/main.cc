// twinbit-view, which `twinbit view` starts with its own arguments.
#include <array>

#include "command_line.h"
#include "viewer.h"

namespace twinbit::viewer {
namespace {

class ViewCommand final : public cli::Command {
 public:
  cli::CommandHelp help() const override { return cli::ViewSettings::help(); }
  cli::Options options() override { return settings_.options(); }

  cli::ExitStatus run() override {
    view(settings_);
    return cli::ExitStatus::done;
  }

 private:
  cli::ViewSettings settings_;
};

cli::ExitStatus run(int argc, const char* const* argv) {
  std::vector<const char*> words = {"twinbit", "view"};
  if (argc > 1) words.insert(words.end(), argv + 1, argv + argc);
  const std::array<std::unique_ptr<cli::Command>, 1> commands = {std::make_unique<ViewCommand>()};
  cli::Command* const command =
      cli::parse_command_line(commands, static_cast<int>(words.size()), words.data());
  return command != nullptr ? command->run() : cli::ExitStatus::done;
}

}  // namespace
}  // namespace twinbit::viewer

int main(int argc, char** argv) {
  return twinbit::cli::exit_status_of([&] { return twinbit::viewer::run(argc, argv); });
}
