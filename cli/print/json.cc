#include "print/json.h"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace twinbit::cli {
namespace {

using Document = nlohmann::ordered_json;

Document to_document(const Json& json) {
  if (const auto* truth = std::get_if<bool>(&json)) return *truth;
  if (const auto* integer = std::get_if<int64_t>(&json)) return *integer;
  if (const auto* number = std::get_if<double>(&json)) return *number;
  if (const auto* text = std::get_if<std::string>(&json)) return *text;
  Document document;
  if (const auto* list = std::get_if<JsonList>(&json)) {
    document = Document::array();
    for (const Json& item : *list) document.push_back(to_document(item));
  }
  if (const auto* object = std::get_if<JsonObject>(&json)) {
    document = Document::object();
    for (const JsonField& field : *object) document[field.key] = to_document(field.value);
  }
  return document;
}

}  // namespace

std::string json_text(const JsonObject& report) {
  const bool only_ascii = true;
  return to_document(report).dump(2, ' ', only_ascii, Document::error_handler_t::replace);
}

void print_json(const JsonObject& report) {
  std::puts(json_text(report).c_str());
}

}  // namespace twinbit::cli
