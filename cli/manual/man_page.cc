#include <fmt/core.h>

#include <algorithm>

#include "manual/outline.h"
#include "twinbit/device.h"

namespace twinbit::cli {
namespace {

constexpr std::string_view kOpening = R"roff(.nh
.ad l
.SH NAME
twinbit \- images, matrices, oceans and crowds, with the same bits on every processor
.SH SYNOPSIS
.B twinbit
.I COMMAND
.RI [ ARGUMENTS ]
.RI [ OPTIONS ]
.SH DESCRIPTION
Twinbit works on CPU SIMD, CUDA and Vulkan, and its results do not depend on which.
Reports go to standard output; progress, warnings and errors go to standard error.
An output appears whole or not at all.
)roff";

constexpr std::string_view kClosing = R"roff(.SH EXIT STATUS
0 for done, 1 for bad input or a failure, and 2 for wrong usage.
.SH FILES
These are under the prefix of the installation, such as /usr.
.TP
.I share/twinbit/examples/scenes/
The scenes that the examples name.
.TP
.I share/doc/twinbit/
The whole manual. Begin with README.md.
)roff";

/// `text`, as roff must be given it to print it unchanged.
std::string roff(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        result += "\\e";
        break;
      case '-':
        result += "\\-";
        break;
      case '\'':
        result += "\\(aq";
        break;
      case '`':
        result += "\\(ga";
        break;
      case '|':
        result += "|\\:";
        break;  // A long list of choices may break here.
      default:
        result += letter;
    }
  }
  return result;
}

std::string entry(std::string_view name, std::string_view value, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff(name),
                     value.empty() ? "" : " \\fI" + roff(value) + "\\fR", roff(text));
}

std::string entry(const Option& option) {
  const bool is_required_option = option.required && option.name.starts_with("--");
  return entry(option.name, option.value, option.help + (is_required_option ? ". Required" : ""));
}

bool has_option(const CommandOutline& command, const std::string& name) {
  return std::ranges::count(command.options, name, &Option::name) > 0;
}

std::string section_for(const CommandOutline& command, const CommandOutline& program) {
  std::string usage = command.path;
  std::string entries;
  for (const Option& argument : command.arguments) {
    usage += argument.required ? ' ' + argument.name : " [" + argument.name + ']';
    entries += entry(argument);
  }
  for (const Option& option : command.options) {
    if (!has_option(program, option.name)) entries += entry(option);
  }
  return fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.RS\n{}\n.RE\n", roff(usage),
                     roff(command.help.summary), entries, roff(command.help.example));
}

std::string environment_of(Outline outline) {
  std::string text;
  for (const CommandOutline& command : outline) {
    for (const Option& option : command.options) {
      if (option.variable.empty()) continue;
      const std::string added = entry(option.variable, "", "Stands in for " + option.name);
      if (text.find(added) == std::string::npos) text += added;
    }
  }
  return text;
}

}  // namespace

std::string man_page(Outline outline) {
  const CommandOutline& program = outline.front();
  std::string page =
      fmt::format(".TH TWINBIT 1 \"\" \"Twinbit {}\" \"User Commands\"\n{}", version(), kOpening);
  for (const CommandHelp& part : program.parts) page += entry(part.name, "", part.summary);
  page += ".SH OPTIONS\nEvery command takes these.\n";
  for (const Option& option : program.options) page += entry(option);
  page += ".SH COMMANDS\n";
  for (const CommandOutline& command : outline) {
    if (command.parts.empty()) page += section_for(command, program);
  }
  return page + ".SH ENVIRONMENT\n" + environment_of(outline) + std::string(kClosing);
}

}  // namespace twinbit::cli
