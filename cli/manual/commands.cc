#include "manual/commands.h"

#include <fmt/core.h>

#include <array>

#include "manual/outline.h"

namespace twinbit::cli {
namespace {

enum class Shell { bash, zsh, fish };

std::span<const std::string_view> names_of(Shell /*shell*/) {
  static constexpr std::array<std::string_view, 3> kNames = {"bash", "zsh", "fish"};
  return kNames;
}

class CompletionCommand final : public Command {
 public:
  explicit CompletionCommand(const CommandList& all) : all_(all) {}

  CommandHelp help() const override {
    return {"completion", "Print the script with which a shell completes these commands",
            "twinbit completion fish > ~/.config/fish/completions/twinbit.fish"};
  }

  Options options() override {
    return {{.name = "SHELL",
             .value = choices_of<Shell>(),
             .help = "The shell",
             .set = [this](const std::string& text) { shell_ = parse_name<Shell>(text); },
             .required = true}};
  }

  ExitStatus run() override {
    constexpr std::array kScripts = {bash_completion, zsh_completion, fish_completion};
    fmt::print("{}", kScripts.at(static_cast<size_t>(shell_))(outline_of(all_)));
    return ExitStatus::done;
  }

 private:
  const CommandList& all_;
  Shell shell_ = Shell::bash;
};

class ManualCommand final : public Command {
 public:
  explicit ManualCommand(const CommandList& all) : all_(all) {}

  CommandHelp help() const override {
    return {"manual", "Print the man page", "twinbit manual | man -l -"};
  }

  Options options() override { return {}; }

  ExitStatus run() override {
    fmt::print("{}", man_page(outline_of(all_)));
    return ExitStatus::done;
  }

 private:
  const CommandList& all_;
};

}  // namespace

std::unique_ptr<Command> completion_command(const CommandList& all) {
  return std::make_unique<CompletionCommand>(all);
}

std::unique_ptr<Command> manual_command(const CommandList& all) {
  return std::make_unique<ManualCommand>(all);
}

}  // namespace twinbit::cli
