// Reports as plain values, so that one file alone pays for compiling the JSON library.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "command.h"

namespace twinbit::cli {

struct Json;
struct JsonField;
using JsonList = std::vector<Json>;
using JsonObject = std::vector<JsonField>;

struct Json
    : std::variant<std::monostate, bool, int64_t, double, std::string, JsonList, JsonObject> {
  using variant::variant;
};

struct JsonField {
  std::string key;
  Json value;
};

template <class Values>
JsonList json_list(const Values& values) {
  return JsonList(values.begin(), values.end());
}

inline Option json_flag(bool& target) {
  return flag("--json", "Print the report as JSON", target);
}

/// In ASCII. Invalid UTF-8 becomes U+FFFD.
std::string json_text(const JsonObject& report);
/// Prints that on standard output.
void print_json(const JsonObject& report);

}  // namespace twinbit::cli
