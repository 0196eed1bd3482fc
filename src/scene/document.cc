#include "scene/document.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <tuple>

#include "core/fail.h"
#include "io/input_file.h"

namespace twinbit::detail::scene {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMostMebibytes = 16;
constexpr int kMostLevels = 16;

[[noreturn]] void refuse_line(const fs::path& file, int64_t line, const std::string& cause) {
  throw Error(ErrorKind::bad_file, about_line(file, line, cause));
}

[[noreturn]] void refuse_nesting(const fs::path& file, int64_t line) {
  refuse_line(file, line, fmt::format("this is nested more than {} deep", kMostLevels));
}

/// toml++ bounds the nesting of brackets, but a key such as a.a.a... overflows its stack.
void refuse_long_dotted_keys(const fs::path& file, std::string_view text) {
  int64_t line = 1;
  int dots = 0;
  char closer = 0;  // Of the string or comment that is open.
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\n') {
      ++line;
      dots = 0;
      closer = 0;
    } else if (closer == '"' && letter == '\\' && text.substr(at + 1, 1) != "\n") {
      ++at;
    } else if (closer != 0) {
      if (letter == closer) closer = 0;
    } else if (letter == '"' || letter == '\'' || letter == '#') {
      closer = letter == '#' ? '\n' : letter;
    } else if (letter == ',' || letter == '=') {
      dots = 0;
    } else if (letter == '.' && ++dots >= kMostLevels) {
      refuse_nesting(file, line);
    }
  }
}

std::string_view line_of(std::string_view text, int64_t line) {
  while (--line > 0) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find('\n'));
}

/// For the slips of those who are new to TOML, of which the parser's own words say little.
std::string advice_for(std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == line.npos) return "";
  const std::string_view value =
      line.substr(std::min(line.find_first_not_of(" \t", equals + 1), line.size()));
  if (value.starts_with('"') && value.find('\\') != value.npos)
    return "; write a path with /, or in 'single quotes'";
  if (value.starts_with('#')) return "; put a colour in quotes";
  if (!value.empty() && std::isalpha(static_cast<unsigned char>(value[0])) != 0)
    return "; put a word in quotes";
  return "";
}

std::string text_in_utc(const toml::date_time& moment) {
  using namespace std::chrono;
  const sys_days local_day(year(moment.date.year) / moment.date.month / moment.date.day);
  const auto utc = local_day + hours(moment.time.hour) +
                   minutes(moment.time.minute - (moment.offset ? moment.offset->minutes : 0));
  const year_month_day date(floor<days>(utc));
  const hh_mm_ss time(utc - floor<days>(utc));
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}{}", int(date.year()), unsigned(date.month()),
                     unsigned(date.day()), time.hours().count(), time.minutes().count(),
                     moment.time.second == 0 ? "" : fmt::format(":{:02}", moment.time.second));
}

Value plain_value(const fs::path& file, const toml::node& node, std::string_view key, int level) {
  using enum Value::Kind;
  Value value{.line = std::max<int64_t>(node.source().begin.line, 1), .key = std::string(key)};
  if (level > kMostLevels) refuse_nesting(file, value.line);
  if (const auto* fields = node.as_table()) {
    for (const auto& [name, field] : *fields) {
      value.items.push_back(plain_value(file, field, name.str(), level + 1));
    }
    std::ranges::sort(value.items, {},
                      [](const Value& item) { return std::tie(item.line, item.key); });
  } else if (const auto* items = node.as_array()) {
    value.kind = list;
    for (const toml::node& item : *items) {
      value.items.push_back(plain_value(file, item, key, level + 1));
    }
  } else if (const auto* flag = node.as_boolean()) {
    value.kind = truth;
    value.truth = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    value.kind = integer;
    value.integer = whole->get();
  } else if (const auto* number = node.as_floating_point()) {
    value.kind = real;
    value.real = number->get();
  } else if (const auto* words = node.as_string()) {
    value.kind = text;
    value.text = words->get();
  } else if (const auto* moment = node.as_date_time()) {
    value.kind = date_time;
    value.text = text_in_utc(moment->get());
  } else {
    refuse_line(
        file, value.line,
        fmt::format("{} has a date or a time alone; write both, as in 2020-06-02 02:50:00", key));
  }
  return value;
}

}  // namespace

Value read_document(const fs::path& file) {
  InputFile input(file);
  if (input.size() > kMostMebibytes << 20) {
    fail(ErrorKind::bad_file, "{}: a scene has at most {} MiB, and this has {} bytes",
         file.string(), kMostMebibytes, input.size());
  }
  const std::string text = input.head(input.size());
  if (text.find('\0') != text.npos) refuse_line(file, 1, "this is not text in UTF-8, as TOML is");
  refuse_long_dotted_keys(file, text);
  try {
    return plain_value(file, toml::parse(text), "", 0);
  } catch (const toml::parse_error& error) {
    const int64_t line = error.source().begin.line;
    refuse_line(file, line, std::string(error.description()) + advice_for(line_of(text, line)));
  }
}

std::string about_line(const fs::path& file, int64_t line, const std::string& text) {
  return fmt::format("{}:{}: {}", file.string(), line, text);
}

}  // namespace twinbit::detail::scene
