// fish's completion is a list of rules, each on the condition that the line names its command.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "manual/outline.h"

namespace twinbit::cli {
namespace {

constexpr std::string_view kHelpers = R"fish(# Made by `twinbit completion fish`.

# Whether the words after the program begin with these.
function __twinbit_within
    set -l words (commandline -opc) ''
    set -l last (math (count $argv) + 1)
    test "$words[2..$last]" = "$argv"
end

# Whether they are just these.
function __twinbit_at
    set -l words (commandline -opc)
    test "$words[2..]" = "$argv"
end

# Prints each word after what has been typed up to the last joiner, as in cpu+cuda.
function __twinbit_join -a joiner
    set -l head (commandline -ct | string replace -r '^--[^=]*=' '' | string replace -r "[^$joiner]*\$" '')
    printf '%s\n' "$head"$argv[2..]
end

complete -c twinbit -f
)fish";

std::string in_quotes(std::string_view text) {
  return '\'' + escaped(text, "'\\") + '\'';
}

std::string switches_for(const Option& option) {
  const Offer offer = offer_for(option);
  switch (offer.kind) {
    case Offer::Kind::words:
      if (offer.joiner.empty()) return fmt::format("-f -a '{}'", fmt::join(offer.words, " "));
      return fmt::format("-f -a '(__twinbit_join {} {})'", offer.joiner,
                         fmt::join(offer.words, " "));
    case Offer::Kind::files:
      return "-F";
    case Offer::Kind::folders:
      return "-f -a '(__fish_complete_directories)'";
    case Offer::Kind::nothing:
      break;
  }
  return "-f";
}

}  // namespace

std::string fish_completion(Outline outline) {
  std::string script(kHelpers);
  for (const CommandOutline& command : outline) {
    const std::string rule = fmt::format("complete -c twinbit -n '__twinbit_{}{}'",
                                         command.parts.empty() ? "within" : "at",
                                         command.path.substr(outline.front().path.size()));
    script += '\n';
    for (const CommandHelp& part : command.parts) {
      script += fmt::format("{} -a {} -d {}\n", rule, part.name, in_quotes(part.summary));
    }
    for (const Option& argument : command.arguments) {
      script += fmt::format("{} {}\n", rule, switches_for(argument));
    }
    for (const Option& option : command.options) {
      script += fmt::format("{} -l {}{} -d {}\n", rule, option.name.substr(2),
                            option.value.empty() ? "" : " -r " + switches_for(option),
                            in_quotes(option.help));
    }
  }
  return script;
}

}  // namespace twinbit::cli
