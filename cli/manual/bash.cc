// bash's completion is a table of offers, and one function that walks the line. It works without
// the bash-completion package.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "manual/outline.h"

namespace twinbit::cli {
namespace {

constexpr std::string_view kWalk = R"bash(
_twinbit() {
  # bash also parts words at = and :, which are joined again here.
  local words=() word previous= index
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    if [[ ${#words[@]} -gt 0 && ($word == [=:] || ($previous == [=:] && -n $word)) ]]; then
      words[-1]+=$word
    else
      words+=("$word")
    fi
    previous=$word
  done
  local current=${words[-1]} command=twinbit place=1 pending= only_arguments=
  for ((index = 0; index < ${#words[@]} - 1; ++index)); do
    word=${words[index]}
    if [[ -n $pending ]]; then
      pending=
    elif [[ -z $only_arguments && $word == -- ]]; then
      only_arguments=yes
    elif [[ -z $only_arguments && $word == -* ]]; then
      pending=${_twinbit_offers["$command/$word"]-}
    elif [[ -n ${_twinbit_offers["$command $word/options"]-} ]]; then
      command+=" $word"
    else
      ((++place))
    fi
  done

  local key=$place offer
  if [[ -z $pending$only_arguments && $current == --*=* ]]; then
    key=${current%%=*}
    current=${current#*=}
  elif [[ -z $only_arguments && $current == -* ]]; then
    key=options
  fi
  read -ra offer <<<"${pending:-${_twinbit_offers["$command/$key"]-nothing}}"

  COMPREPLY=()
  case ${offer[0]} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words*)
      local joiner=${offer[0]#words} head=
      [[ -n $joiner && $current == *"$joiner"* ]] && head=${current%"$joiner"*}$joiner
      for word in "${offer[@]:1}"; do
        # What stands before a colon is no part of the word that bash replaces.
        [[ $head$word == "$current"* ]] && COMPREPLY+=("${head##*:}$word")
      done
      ;;
  esac
  return 0
}

complete -F _twinbit twinbit
)bash";

std::string text_of(const Offer& offer) {
  switch (offer.kind) {
    case Offer::Kind::words:
      return fmt::format("words{} {}", offer.joiner, fmt::join(offer.words, " "));
    case Offer::Kind::files:
      return "files";
    case Offer::Kind::folders:
      return "folders";
    case Offer::Kind::nothing:
      break;
  }
  return "nothing";
}

template <class Named>
Offer names_in(const std::vector<Named>& list) {
  Offer offer{Offer::Kind::words};
  for (const Named& item : list) offer.words.push_back(item.name);
  return offer;
}

}  // namespace

std::string bash_completion(Outline outline) {
  std::string script = "# Made by `twinbit completion bash`.\n\ndeclare -gA _twinbit_offers=(\n";
  for (const CommandOutline& command : outline) {
    const auto add = [&](const auto& key, const Offer& offer) {
      script += fmt::format("  ['{}/{}']='{}'\n", command.path, key, text_of(offer));
    };
    add("options", names_in(command.options));
    if (!command.parts.empty()) add(1, names_in(command.parts));
    int place = 0;
    for (const Option& argument : command.arguments) add(++place, offer_for(argument));
    for (const Option& option : command.options) {
      if (!option.value.empty()) add(option.name, offer_for(option));
    }
  }
  return script + ")\n" + std::string(kWalk);
}

}  // namespace twinbit::cli
