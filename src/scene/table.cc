#include "scene/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/color.h"
#include "scene/nearest_name.h"

namespace twinbit::detail::scene {
namespace {

using Kind = Value::Kind;

/// As in "a, b or c".
std::string listed(std::span<const std::string_view> names, std::string_view last_joint) {
  std::string text;
  for (const std::string_view& name : names) {
    if (!text.empty()) text += &name == &names.back() ? last_joint : ", ";
    text += name;
  }
  return text;
}

std::string described(const Value& value) {
  switch (value.kind) {
    case Kind::truth:
      return value.truth ? "true" : "false";
    case Kind::integer:
      return std::to_string(value.integer);
    case Kind::real:
      return fmt::format("{}", value.real);
    case Kind::text:
      return fmt::format("the string \"{:.80}\"", value.text);
    case Kind::date_time:
      return "a date-time";
    case Kind::list:
      return fmt::format("a list of {}", value.items.size());
    case Kind::table:
      break;
  }
  return "a table";
}

/// Where `text` first has `key` as a word, or as words in place of its underscores. What it
/// quotes, such as a ship's name, does not count.
size_t place_of_key(std::string text, std::string key) {
  if (const size_t quote = text.find('"'); quote != text.npos) {
    text.erase(quote, text.find('"', quote + 1) - quote);
  }
  const auto is_no_letter = [](char letter) { return letter < 'a' || letter > 'z'; };
  std::ranges::replace_if(text, is_no_letter, ' ');
  std::ranges::replace_if(key, is_no_letter, ' ');
  return (' ' + text + ' ').find(' ' + key + ' ');
}

}  // namespace

Table::Table(const std::filesystem::path& file, const Value& value, std::string title)
    : file_(&file), value_(&value), title_(std::move(title)) {}

void Table::allow(Names keys) const {
  for (const Value& field : value_->items) {
    if (std::ranges::find(keys, field.key) != keys.end()) continue;
    refuse(field.key,
           fmt::format("{} has no key '{:.80}'; the nearest is '{}'. It takes {}", title_,
                       field.key, nearest_name(field.key, keys), listed(keys, " and ")));
  }
}

void Table::require_any(Names keys) const {
  if (std::ranges::any_of(keys, [&](std::string_view key) { return has(key); })) return;
  refuse({}, fmt::format("this {} needs {}", title_, listed(keys, " or ")));
}

void Table::allow_one_of(Names keys) const {
  const Value* first = nullptr;
  for (const Value& field : value_->items) {
    if (std::ranges::find(keys, field.key) == keys.end()) continue;
    if (first != nullptr) {
      refuse(field.key, fmt::format("give {} or {}, not both", first->key, field.key));
    }
    first = &field;
  }
}

void Table::forbid(Names keys, std::string_view reason) const {
  for (const std::string_view key : keys) {
    if (has(key)) refuse(key, fmt::format("{} {}", key, reason));
  }
}

void Table::read_within(std::string_view key, double& target, double least, double most) const {
  const Value* const value = find(key);
  if (value == nullptr) return;
  convert(*value, target);
  if (target < least || target > most) {
    refuse_value(*value, fmt::format("a number from {:g} to {:g}", least, most));
  }
}

size_t Table::choice(std::string_view key, Names names) const {
  return choice_among(key, std::vector<std::string>(names.begin(), names.end()));
}

std::optional<std::string> Table::name_or_file(std::string_view key, std::vector<std::string> names,
                                               std::string_view example) const {
  std::string text;
  read(key, text);
  if (text.find_first_of("./") != text.npos) return std::nullopt;
  // This one is there for the message: it has a dot, so it is never chosen.
  names.push_back(fmt::format("a file like {}", example));
  return names[choice_among(key, names)];
}

size_t Table::choice_among(std::string_view key, std::span<const std::string> choices) const {
  const std::vector<std::string_view> names(choices.begin(), choices.end());
  std::string name = choices.front();
  read(key, name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    refuse(key, fmt::format("{} cannot be \"{:.80}\"; the nearest is \"{}\". It is {}", key, name,
                            nearest_name(name, names), listed(names, " or ")));
  }
  return found - names.begin();
}

std::optional<std::string> Table::date_time(std::string_view key) const {
  const Value* const value = find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::text && value->kind != Kind::date_time) {
    refuse_value(*value, "a date and a time, such as \"2020-06-02 02:50\"");
  }
  return value->text;
}

std::optional<Table> Table::table(std::string_view key) const {
  const Value* const value = find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::table) {
    refuse(key, fmt::format("write [{0}], in single brackets, once, above its keys", key));
  }
  return Table(*file_, *value, fmt::format("[{}]", key));
}

std::vector<Table> Table::tables(std::string_view key) const {
  const Value* const value = find(key);
  if (value == nullptr) return {};
  const auto is_table = [](const Value& item) { return item.kind == Kind::table; };
  if (value->kind != Kind::list || !std::ranges::all_of(value->items, is_table)) {
    refuse(key, fmt::format("write [[{}]], in double brackets, as there may be several", key));
  }
  std::vector<Table> tables;
  tables.reserve(value->items.size());
  for (const Value& item : value->items) {
    tables.emplace_back(*file_, item, fmt::format("[[{}]]", key));
  }
  return tables;
}

std::span<const Value> Table::one_or_list(std::string_view key) const {
  const Value* const value = find(key);
  if (value == nullptr) return {};
  if (value->kind != Kind::list) return {value, 1};
  if (value->items.empty()) refuse_value(*value, "a list of one or more items");
  return value->items;
}

Table Table::inner(const Value& value, std::string title) const {
  return {*file_, value, std::move(title)};
}

std::string Table::about(std::string_view key, const std::string& text) const {
  const Value* const value = find(key);
  return about_line(*file_, (value != nullptr ? value : value_)->line, text);
}

void Table::refuse(std::string_view key, const std::string& cause) const {
  throw Error(ErrorKind::bad_file, about(key, cause));
}

void Table::blame(const Error& error, std::string_view key) const {
  if (key.empty()) {
    size_t first = std::string::npos;
    for (const Value& field : value_->items) {
      const size_t place = place_of_key(error.what(), field.key);
      if (place < first) key = field.key;
      first = std::min(first, place);
    }
  }
  const bool is_misuse = error.kind() == ErrorKind::invalid_argument;
  throw Error(is_misuse ? ErrorKind::bad_file : error.kind(), about(key, error.what()));
}

const Value* Table::find(std::string_view key) const {
  const auto found = std::ranges::find(value_->items, key, &Value::key);
  return found != value_->items.end() ? &*found : nullptr;
}

void Table::refuse_value(const Value& value, std::string_view wanted) const {
  const std::string cause = fmt::format("{} needs {}, not {}", value.key, wanted, described(value));
  throw Error(ErrorKind::bad_file, about_line(*file_, value.line, cause));
}

void Table::convert(const Value& value, bool& target) const {
  if (value.kind != Kind::truth) refuse_value(value, "true or false");
  target = value.truth;
}

void Table::convert(const Value& value, double& target) const {
  if (value.kind != Kind::real && value.kind != Kind::integer) refuse_value(value, "a number");
  if (!std::isfinite(value.real)) refuse_value(value, "a finite number");
  target = value.kind == Kind::real ? value.real : static_cast<double>(value.integer);
}

void Table::convert(const Value& value, int& target) const {
  if (value.kind != Kind::integer) refuse_value(value, "a whole number with no decimal point");
  if (!std::in_range<int>(value.integer)) refuse_value(value, "a whole number that fits 32 bits");
  target = static_cast<int>(value.integer);
}

void Table::convert(const Value& value, uint64_t& target) const {
  if (value.kind != Kind::integer || value.integer < 0) {
    refuse_value(value, "a whole number from 0 up");
  }
  target = static_cast<uint64_t>(value.integer);
}

void Table::convert(const Value& value, std::string& target) const {
  if (value.kind != Kind::text) refuse_value(value, "a string in quotes");
  target = value.text;
}

void Table::convert(const Value& value, Color& target) const {
  const std::optional<Color> color = parse_color(value.text);
  if (!color) refuse_value(value, "a colour such as \"#c8452d\"");
  target = *color;
}

void Table::convert(const Value& value, std::filesystem::path& target) const {
  if (value.kind != Kind::text || value.text.empty() || value.text.find('\0') != value.text.npos) {
    refuse_value(value, "a file's name in quotes");
  }
  target = file_->parent_path() / value.text;
}

}  // namespace twinbit::detail::scene
