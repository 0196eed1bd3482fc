#include "command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "print/terminal.h"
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

void add_commands(CLI::App& parser, Commands commands) {
  parser.require_subcommand(0, 1);
  for (const auto& command : commands) {
    const CommandHelp help = command->help();
    CLI::App* const added = parser.add_subcommand(help.name, help.summary);
    added->group("Commands")->footer("Example:\n  " + help.example);
    for (const Option& option : command->options()) add_option(*added, option);
    add_version_flag(*added);
    add_commands(*added, command->parts());
  }
}

std::string names_in(Commands commands) {
  std::string names;
  for (const auto& command : commands) names += (names.empty() ? "" : ", ") + command->help().name;
  return names;
}

/// How far the command line got in naming a command.
struct Choice {
  Command* command = nullptr;
  std::string words = "twinbit";
  int word_count = 1;
  Commands further;  ///< Of which it has yet to name one.
};

Choice choice_in(const CLI::App& parser, const Choice& so_far) {
  for (const auto& command : so_far.further) {
    const std::string name = command->help().name;
    if (!parser.got_subcommand(name)) continue;
    return choice_in(*parser.get_subcommand(name), {command.get(), so_far.words + ' ' + name,
                                                    so_far.word_count + 1, command->parts()});
  }
  return so_far;
}

}  // namespace

Command* parse_command_line(Commands commands, int argc, const char* const* argv) {
  CLI::App parser("The same bits on every processor, at top speed.", "twinbit");
  add_version_flag(parser);
  parser.footer("Example:\n  twinbit resize photo.jpg small.png --width 640");
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
  parser.get_formatter()->label("Positionals", "Arguments");
  add_commands(parser, commands);

  std::string problem;
  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    parser.exit(answer);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }
  const Choice choice = choice_in(parser, {.further = commands});
  const std::string advice = "; see " + choice.words + " --help";
  if (choice.further.empty()) {
    if (!problem.empty()) throw UsageError(problem + advice);
    return choice.command;
  }
  if (choice.word_count >= argc) {
    throw UsageError("name a command: " + names_in(choice.further) + advice);
  }
  throw UsageError("'" + std::string(argv[choice.word_count]) +
                   "' is no command; the commands are " + names_in(choice.further));
}

int exit_status_of(const std::function<ExitStatus()>& run) {
  try {
    return static_cast<int>(run());
  } catch (const UsageError& error) {
    print_error(error.what());
    return static_cast<int>(ExitStatus::wrong_usage);
  } catch (const std::exception& error) {
    print_error(error.what());
    return static_cast<int>(ExitStatus::failure);
  }
}

}  // namespace twinbit::cli
