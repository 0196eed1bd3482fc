#include "manual/outline.h"

#include <algorithm>

#include "values.h"

namespace twinbit::cli {
namespace {

bool is_literal(std::string_view word) {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  return std::ranges::any_of(word, is_small) && std::ranges::none_of(word, is_capital);
}

void add_outline(std::vector<CommandOutline>& outline, CommandOutline command,
                 const Options& options, Commands parts) {
  for (const Option& option : options) {
    (option.name.starts_with("--") ? command.options : command.arguments).push_back(option);
  }
  command.options.push_back({"--help", "", "Print the help"});
  command.options.push_back({"--version", "", "Print the version"});
  for (const auto& part : parts) command.parts.push_back(part->help());
  outline.push_back(command);
  for (const auto& part : parts) {
    const CommandHelp help = part->help();
    add_outline(outline, {command.path + ' ' + help.name, help}, part->options(), part->parts());
  }
}

}  // namespace

Offer offer_for(const Option& option) {
  Offer offer;
  for (const std::string_view alternative : split(option.value, '|')) {
    const std::string_view word = alternative.substr(0, alternative.find('['));
    if (is_literal(word)) offer.words.emplace_back(word);
  }
  if (option.value.ends_with("A+B")) offer.joiner = "+";
  if (option.value.ends_with("[,...]")) offer.joiner = ",";

  const auto shows = [&](const char* text) { return option.value.find(text) != std::string::npos; };
  if (!offer.words.empty()) {
    offer.kind = Offer::Kind::words;
  } else if (option.name == "FOLDER" || shows("FOLDER")) {
    offer.kind = Offer::Kind::folders;
  } else if (!option.name.starts_with("--") || shows("FILE") || shows(".npy")) {
    offer.kind = Offer::Kind::files;
  }
  return offer;
}

std::vector<CommandOutline> outline_of(Commands commands) {
  std::vector<CommandOutline> outline;
  add_outline(outline, {"twinbit"}, {}, commands);
  return outline;
}

std::string escaped(std::string_view text, std::string_view special, std::string_view escape) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += escape;
    result += letter;
  }
  return result;
}

}  // namespace twinbit::cli
