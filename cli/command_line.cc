#include "command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "twinbit/device.h"

namespace twinbit::cli {
namespace {

void add_option(CLI::App& parser, const Option& option) {
  if (option.name.starts_with("--") && option.value.empty()) {
    parser.add_flag_callback(
              option.name, [set = option.set] { set(""); }, option.help)
        ->disable_flag_override();
    return;
  }
  const auto set = [option](const std::string& text) {
    try {
      option.set(text);
    } catch (const std::runtime_error& error) {
      throw UsageError(option.name + ": " + error.what());
    }
  };
  CLI::Option* const added = parser.add_option_function<std::string>(option.name, set, option.help);
  added->type_name(option.value)->required(option.required)->envname(option.variable);
}

void add_version_flag(CLI::App& parser) {
  parser.set_version_flag("--version", "twinbit " + std::string(version()), "Print the version");
}

void add_command(CLI::App& parser, Command& command) {
  const CommandHelp help = command.help();
  CLI::App* const added = parser.add_subcommand(help.name, help.summary);
  added->group("Commands")->footer("Example:\n  " + help.example);
  for (const Option& option : command.options()) add_option(*added, option);
  add_version_flag(*added);
}

std::string names_in(std::span<const std::unique_ptr<Command>> commands) {
  std::string names;
  for (const auto& command : commands) names += (names.empty() ? "" : ", ") + command->help().name;
  return names;
}

}  // namespace

Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                            const char* const* argv) {
  CLI::App parser("The same bits on every processor, at top speed.", "twinbit");
  add_version_flag(parser);
  parser.require_subcommand(0, 1);
  parser.footer("Example:\n  twinbit resize photo.jpg small.png --width 640");
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
  parser.get_formatter()->label("Positionals", "Arguments");
  for (const auto& command : commands) add_command(parser, *command);

  const auto chosen = [&] {
    return std::ranges::find_if(
        commands, [&](const auto& command) { return parser.got_subcommand(command->help().name); });
  };
  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    parser.exit(answer);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    if (chosen() != commands.end()) {
      throw UsageError(error.what() + ("; see twinbit " + (*chosen())->help().name + " --help"));
    }
    throw UsageError("'" + std::string(argv[1]) + "' is no command; the commands are " +
                     names_in(commands));
  }
  if (chosen() == commands.end()) {
    throw UsageError("name a command: " + names_in(commands) + "; see twinbit --help");
  }
  return chosen()->get();
}

}  // namespace twinbit::cli
