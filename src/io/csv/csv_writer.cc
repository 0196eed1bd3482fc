#include <array>
#include <charconv>
#include <cmath>

#include "core/fail.h"
#include "io/csv/formula_guard.h"
#include "io/text/scanning.h"
#include "twinbit/csv.h"

namespace twinbit {
namespace {

constexpr size_t kFlushBytes = size_t{1} << 16;

void append(std::string& line, std::string_view cell) {
  const std::string text = detail::guarded(cell);
  const bool is_plain = !text.empty() && detail::trimmed(text) == text &&
                        text.find_first_of(",;\t\"\r\n") == std::string_view::npos;
  if (is_plain) {
    line += text;
    return;
  }
  line += '"';
  for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
  line += '"';
}

template <class Number>
void append(std::string& line, Number number) {
  std::array<char, 32> digits{};
  line.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

bool is_finite_or_text(const CsvCell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) return std::isfinite(*number);
  if (const auto* number = std::get_if<float>(&cell)) return std::isfinite(*number);
  return true;
}

}  // namespace

CsvWriter::CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& columns)
    : path_(path), file_(path), column_count_(columns.size()) {
  if (columns.empty()) detail::refuse("{}: a table needs at least one column", path_.string());
  row(std::vector<CsvCell>(columns.begin(), columns.end()));
}

void CsvWriter::row(std::span<const CsvCell> cells) {
  if (cells.size() != column_count_) {
    detail::refuse("{}: a row has {} cells, for {} columns", path_.string(), cells.size(),
                   column_count_);
  }
  for (size_t index = 0; index < cells.size(); ++index) {
    if (!is_finite_or_text(cells[index])) {
      detail::refuse("{}: cell {} of a row is NaN or infinite", path_.string(), index + 1);
    }
  }
  for (const CsvCell& cell : cells) {
    std::visit([&](auto value) { append(pending_, value); }, cell);
    pending_ += ',';
  }
  pending_.back() = '\n';
  if (pending_.size() >= kFlushBytes) flush();
}

void CsvWriter::commit() {
  flush();
  file_.commit();
}

void CsvWriter::flush() {
  file_.write(std::as_bytes(std::span(pending_)));
  pending_.clear();
}

}  // namespace twinbit
