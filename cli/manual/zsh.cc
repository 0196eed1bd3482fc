// zsh's completion is a function for each command, which describes it to _arguments.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "manual/outline.h"

namespace twinbit::cli {
namespace {

/// A field of a specification, within single quotes.
std::string field(std::string_view text) {
  // The quote is closed, given with a backslash, and opened by the one that follows.
  return escaped(escaped(text, "[]:\\"), "'", "'\\'");
}

std::string function_for(std::string path) {
  std::ranges::replace(path, ' ', '_');
  return '_' + path;
}

std::string action_for(const Option& option) {
  const Offer offer = offer_for(option);
  switch (offer.kind) {
    case Offer::Kind::words:
      if (offer.joiner.empty()) return fmt::format("({})", fmt::join(offer.words, " "));
      return fmt::format("_sequence -s {} compadd - {}", offer.joiner, fmt::join(offer.words, " "));
    case Offer::Kind::files:
      return "_files";
    case Offer::Kind::folders:
      return "_files -/";
    case Offer::Kind::nothing:
      break;
  }
  return " ";
}

std::string specifications_of(const CommandOutline& command) {
  std::string text;
  for (const Option& option : command.options) {
    text += option.value.empty()
                ? fmt::format(" \\\n    '{}[{}]'", option.name, field(option.help))
                : fmt::format(" \\\n    '{}=[{}]:{}:{}'", option.name, field(option.help),
                              field(option.value), action_for(option));
  }
  for (const Option& argument : command.arguments) {
    text += fmt::format(" \\\n    '{}{}:{}'", argument.required ? ":" : "::", field(argument.help),
                        action_for(argument));
  }
  return text;
}

std::string choice_of_part(const CommandOutline& command) {
  std::string parts;
  for (const CommandHelp& part : command.parts) {
    parts += fmt::format("\n    '{}:{}'", part.name, field(part.summary));
  }
  return fmt::format(R"zsh(  local context state state_descr line parts=({})
  local -A opt_args
  _arguments{} \
    ':command:->command' '*::argument:->rest' && return
  case $state in
    command) _describe command parts ;;
    rest) (($+functions[{function}_$words[1]])) && {function}_$words[1] ;;
  esac
)zsh",
                     parts, specifications_of(command),
                     fmt::arg("function", function_for(command.path)));
}

}  // namespace

std::string zsh_completion(Outline outline) {
  std::string script = "#compdef twinbit\n# Made by `twinbit completion zsh`.\n";
  for (const CommandOutline& command : outline) {
    script +=
        fmt::format("\n{}() {{\n{}}}\n", function_for(command.path),
                    command.parts.empty() ? "  _arguments -S" + specifications_of(command) + '\n'
                                          : choice_of_part(command));
  }
  return script + R"zsh(
# From $fpath, this file is the body of the first completion. It can also be sourced.
if [[ $funcstack[1] == _twinbit ]]; then
  _twinbit "$@"
else
  compdef _twinbit twinbit
fi
)zsh";
}

}  // namespace twinbit::cli
