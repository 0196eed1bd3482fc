#include "values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace twinbit::cli {
namespace {

template <class T>
bool read_whole(std::string_view text, T& value) {
  // As in "3, 4".
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  const char* const end = text.data() + text.size();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the end is given.
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  return read.ec == std::errc() && read.ptr == end;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != text.npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

int64_t parse_integer(std::string_view text, int64_t least, int64_t most) {
  int64_t value = 0;
  if (!read_whole(text, value) || value < least || value > most) {
    throw UsageError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return value;
}

double parse_number(std::string_view text) {
  double value = 0;
  if (!read_whole(text, value) || !std::isfinite(value)) {
    throw UsageError(fmt::format("'{}' is not a number such as 2 or 0.5", text));
  }
  return value;
}

double parse_positive(std::string_view text) {
  const double value = parse_number(text);
  if (value <= 0) throw UsageError(fmt::format("'{}' is not above 0", text));
  return value;
}

int64_t parse_bytes(std::string_view text) {
  constexpr std::string_view kPrefixes = "kmgt";
  constexpr double kMostBytes = 0x1p60;
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(text.substr(digits));
  for (char& letter : unit) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  const size_t prefix = unit.empty() ? kPrefixes.npos : kPrefixes.find(unit[0]);
  const int power = prefix == kPrefixes.npos ? 0 : static_cast<int>(prefix) + 1;
  if (power > 0) unit.erase(0, 1);
  double number = 0;
  const bool is_well_formed = read_whole(text.substr(0, digits), number) &&
                              (unit.empty() || unit == "b" || (power > 0 && unit == "ib"));
  const double bytes = std::ldexp(number, 10 * power);
  if (!is_well_formed || bytes < 1 || bytes > kMostBytes) {
    throw UsageError(fmt::format("'{}' is not an amount of memory such as 256M or 1.5G", text));
  }
  return static_cast<int64_t>(bytes);
}

int64_t parse_side(std::string_view text) {
  return parse_integer(text, 1, std::numeric_limits<int32_t>::max());
}

Size parse_size(std::string_view text) {
  const std::vector<std::string_view> sides = split(text, text.find('X') == text.npos ? 'x' : 'X');
  if (sides.size() != 2 && sides.size() != 3) {
    throw UsageError(fmt::format("'{}' is not a size such as 640x480 or 128x128x64", text));
  }
  return {parse_side(sides[0]), parse_side(sides[1]), sides.size() == 3 ? parse_side(sides[2]) : 0};
}

}  // namespace twinbit::cli
