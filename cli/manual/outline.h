// The commands as plain data, from which the man page and the shells' completion are printed.
#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace twinbit::cli {

/// What a shell can offer for a value.
struct Offer {
  enum class Kind { nothing, words, files, folders };
  Kind kind = Kind::nothing;
  std::vector<std::string> words;
  std::string joiner;  ///< What stands between several words, as in cpu+cuda. Most have none.
};

/// Reads that from how the help shows the value: alternatives are parted by `|`, and those in
/// lower case stand for themselves.
Offer offer_for(const Option& option);

struct CommandOutline {
  std::string path;  ///< As in "twinbit ocean grid".
  CommandHelp help;
  std::vector<CommandHelp> parts;
  Options arguments;
  Options options;  ///< With --help and --version.
};

/// `twinbit` itself, and then every command, each before its parts.
std::vector<CommandOutline> outline_of(Commands commands);

using Outline = std::span<const CommandOutline>;

std::string bash_completion(Outline outline);
std::string fish_completion(Outline outline);
std::string zsh_completion(Outline outline);
std::string man_page(Outline outline);

/// `text`, with `escape` before each of the characters in `special`.
std::string escaped(std::string_view text, std::string_view special,
                    std::string_view escape = "\\");

}  // namespace twinbit::cli
