#include "print/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "print/terminal.h"

namespace twinbit::cli {
namespace {

std::string text_of(const Json& cell, int decimals) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "yes" : "no";
  if (const auto* integer = std::get_if<int64_t>(&cell)) return std::to_string(*integer);
  if (const auto* number = std::get_if<double>(&cell)) {
    return fmt::format("{:.{}f}", *number, decimals);
  }
  if (const auto* text = std::get_if<std::string>(&cell)) return plain_text(*text);
  return "";
}

bool is_number(const Json& cell) {
  return std::holds_alternative<int64_t>(cell) || std::holds_alternative<double>(cell);
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

void Table::add_row(JsonList cells) {
  rows_.push_back(std::move(cells));
}

void Table::print() const {
  std::vector<std::string> lines(rows_.size() + 1);
  for (size_t column = 0; column < columns_.size(); ++column) {
    std::vector<std::string> texts = {columns_[column].heading};
    size_t width = 0;
    bool has_numbers = false;
    for (const JsonList& row : rows_) {
      texts.push_back(text_of(row[column], columns_[column].decimals));
      width = std::max(width, texts.back().size());
      has_numbers = has_numbers || is_number(row[column]);
    }
    if (width == 0) continue;
    width = std::max(width, texts.front().size());
    for (size_t line = 0; line < lines.size(); ++line) {
      lines[line] += has_numbers ? fmt::format("{:>{}}  ", texts[line], width)
                                 : fmt::format("{:<{}}  ", texts[line], width);
    }
  }
  for (const std::string& line : lines) {
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

JsonList Table::to_json() const {
  JsonList objects;
  for (const JsonList& row : rows_) {
    JsonObject object;
    for (size_t column = 0; column < columns_.size(); ++column) {
      object.push_back({columns_[column].key, row[column]});
    }
    objects.emplace_back(std::move(object));
  }
  return objects;
}

std::string hash_text(uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace twinbit::cli
