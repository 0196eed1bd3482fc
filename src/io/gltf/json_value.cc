#include "io/gltf/json_value.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <vector>

#include "io/file_errors.h"

namespace twinbit::detail {
namespace {

// The parser has no limits of its own, and a value takes far more memory than its text.
void check_limits(std::string_view text) {
  if (std::ssize(text) > kMaxJsonBytes) {
    bad_file("the JSON is past the limit of {} MiB", kMaxJsonBytes >> 20);
  }
  int64_t depth = 0;
  int64_t values = 0;
  bool in_string = false;
  for (size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      index += letter == '\\';
    } else if (letter == '[' || letter == '{') {
      ++values;
      if (++depth > kMaxJsonDepth) {
        bad_file("the JSON is nested past the limit of {} levels", kMaxJsonDepth);
      }
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == ',' && ++values > kMaxJsonValues) {
      bad_file("the JSON is past the limit of {} values", kMaxJsonValues);
    }
  }
}

/// The library's message, less its code and the text that it last read, which may be huge.
std::string_view cause_of(const nlohmann::json::exception& error) {
  std::string_view message = error.what();
  message.remove_prefix(message.find(' ') + 1);
  return message.substr(0, std::min<size_t>(message.find("; last read"), 200));
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text) {
  check_limits(text);
  JsonValue root;
  try {
    root.value_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    bad_file("damaged JSON: {}", cause_of(error));
  }
  return root;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const nlohmann::json* member = nullptr;
  if (exists()) {
    if (!value_->is_object()) expected("an object");
    if (const auto found = value_->find(key); found != value_->end()) member = &*found;
  }
  return inner(member, (place_.empty() ? "" : place_ + ".").append(key));
}

int64_t JsonValue::size() const {
  if (!exists()) return 0;
  if (!value_->is_array()) expected("an array");
  return std::ssize(*value_);
}

JsonValue JsonValue::at(int64_t index) const {
  return inner(index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", place_, index));
}

int64_t JsonValue::whole() const {
  const double number = exists() && value_->is_number() ? value_->get<double>() : -1;
  if (number < 0 || number > 0x1p53 || number != std::floor(number)) {
    expected("a whole number from 0 to 2^53");
  }
  return static_cast<int64_t>(number);
}

int64_t JsonValue::index_in(const JsonValue& list) const {
  const int64_t index = whole();
  if (index >= list.size()) {
    bad_file("{} is {}, which is out of range: \"{}\" has {}", place_, index, list.place_,
             list.size());
  }
  return index;
}

double JsonValue::number_or(double fallback) const {
  if (!exists()) return fallback;
  if (!value_->is_number()) expected("a number");
  return value_->get<double>();
}

bool JsonValue::is_true() const {
  if (!exists()) return false;
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

std::string_view JsonValue::text() const {
  if (!exists() || !value_->is_string()) expected("a string");
  return value_->get_ref<const std::string&>();
}

void JsonValue::read_numbers(std::span<double> numbers) const {
  if (!exists()) return;
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (size() != std::ssize(numbers) || !(*value_)[index].is_number()) {
      expected(fmt::format("{} numbers", numbers.size()));
    }
    numbers[index] = (*value_)[index].get<double>();
  }
}

void JsonValue::read_floats(std::span<float> floats) const {
  std::vector<double> numbers(floats.begin(), floats.end());
  read_numbers(numbers);
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (std::abs(numbers[index]) > std::numeric_limits<float>::max()) {
      bad_file("{} holds {}, which is not a finite float32", place_, numbers[index]);
    }
    floats[index] = static_cast<float>(numbers[index]);
  }
}

JsonValue JsonValue::inner(const nlohmann::json* value, std::string place) const {
  JsonValue result;
  if (value != nullptr && !value->is_null()) result.value_ = {value_, value};
  result.place_ = std::move(place);
  return result;
}

void JsonValue::expected(std::string_view what) const {
  if (!exists()) bad_file("{} is missing", place_);
  bad_file("{} must be {}", place_.empty() ? "the JSON" : place_, what);
}

}  // namespace twinbit::detail
