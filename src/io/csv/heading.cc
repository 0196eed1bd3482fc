#include "io/csv/heading.h"

#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

constexpr std::string_view kBaseUnits =
    "m meter meters metre metres s sec secs second seconds deg degrees";
constexpr std::string_view kScaledUnits =
    "mm cm km kilometers kilometres in inches ft feet yd mi miles nm nmi "
    "ns us ms milliseconds min mins minutes h hr hrs hour hours d day days";

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

bool is_known_unit(std::string_view word) {
  return is_among(word, kBaseUnits) || is_scaled_unit(word);
}

}  // namespace

Heading::Heading(std::string_view cell) {
  // NumPy writes its header as a comment.
  if (cell.starts_with('#')) cell.remove_prefix(1);
  const std::string lower = lower_case(trimmed(cell));
  const std::string_view text = lower;
  size_t name_end = text.find_first_of("([/");
  if (name_end != std::string_view::npos) {
    const std::string_view rest = text.substr(name_end + 1);
    unit = trimmed(rest.substr(0, rest.find_first_of(")]")));
  } else if (const size_t gap = text.find_last_of(" _");
             gap != std::string_view::npos && is_known_unit(text.substr(gap + 1))) {
    name_end = gap;
    unit = text.substr(gap + 1);
  }
  name = trimmed(text.substr(0, name_end));
}

bool Heading::names(std::string_view column) const {
  return !name.empty() && name == lower_case(name.size() == 1 ? column.substr(0, 1) : column);
}

std::string unit_in(std::string_view cell) {
  const Heading heading(cell);
  if (heading.name.empty()) return heading.unit;
  return heading.unit.empty() && is_known_unit(heading.name) ? heading.name : "";
}

bool is_scaled_unit(std::string_view unit) {
  return is_among(unit, kScaledUnits);
}

}  // namespace twinbit::detail
