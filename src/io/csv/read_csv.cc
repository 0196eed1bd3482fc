#include <algorithm>
#include <cmath>

#include "io/csv/cell_number.h"
#include "io/csv/formula_guard.h"
#include "io/csv/table_layout.h"
#include "io/file_errors.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"
#include "twinbit/csv.h"

namespace twinbit {
namespace detail {
namespace {

constexpr int64_t kMaxFileBytes = int64_t{1} << 30;

/// How a file uses the point, or the comma.
struct MarkUse {
  bool is_decimal = false;        ///< Some cell proves it.
  std::vector<size_t> ambiguous;  ///< The numbers in which it could group thousands.
  std::string first_ambiguous;    ///< Described for a message.
};

class TableReader {
 public:
  TableReader(std::string_view text, const CsvColumns& columns)
      : columns_(columns.numbers),
        max_rows_(columns.max_rows),
        layout_(find_table(text, columns.numbers)) {
    for (const std::string& column : columns.optional_numbers) {
      if (const std::optional<size_t> cell = find_column(layout_, column)) {
        columns_.push_back(column);
        layout_.cell_of.push_back(*cell);
      }
    }
    for (const std::string& column : columns.optional_texts) {
      if (const std::optional<size_t> cell = find_column(layout_, column)) texts_[*cell] = column;
    }
  }

  CsvTable read() {
    CsvTable table{.other_headings = other_headings()};
    for (CsvRow row; layout_.rows.next(row);) {
      if (std::ssize(table.lines) == max_rows_) {
        bad_file("line {}: the table is past the limit of {} rows", row.line, max_rows_);
      }
      table.lines.push_back(row.line);
      check_extent(row);
      for (size_t column = 0; column < columns_.size(); ++column) read_cell(row, column);
      for (const auto& [cell, column] : texts_) {
        table.texts[column].push_back(
            cell < row.cells.size() ? unguarded(std::move(row.cells[cell])) : "");
      }
    }
    // Semicolons are what spreadsheets write where the comma is decimal.
    settle(point_, comma_, layout_.separator != ';');
    settle(comma_, point_, layout_.separator == ';');

    for (size_t column = 0; column < columns_.size(); ++column) {
      std::vector<double>& numbers = table.numbers[columns_[column]];
      numbers.resize(table.lines.size());
      for (size_t row = 0; row < numbers.size(); ++row) {
        numbers[row] = numbers_[row * columns_.size() + column];
      }
    }
    return table;
  }

 private:
  std::vector<std::string> other_headings() const {
    std::vector<std::string> others;
    for (size_t cell = 0; cell < layout_.header.cells.size(); ++cell) {
      const bool is_read = texts_.contains(cell) || std::ranges::count(layout_.cell_of, cell) > 0;
      if (!is_read && !layout_.header.cells[cell].empty()) {
        others.push_back(layout_.header.cells[cell]);
      }
    }
    return others;
  }

  void check_extent(const CsvRow& row) const {
    if (!row.fault.empty()) bad_file("line {}: {}", row.line, row.fault);
    for (size_t cell = 0; cell < row.cells.size(); ++cell) {
      if (!row.cells[cell].empty() && (cell < layout_.first_cell || cell >= layout_.end_cell)) {
        bad_file("line {}, cell {}: {} lies outside the table's {} columns{}", row.line, cell + 1,
                 in_quotes(row.cells[cell]), layout_.end_cell - layout_.first_cell,
                 layout_.separator == ',' ? "; a number with a comma in it needs quotes" : "");
      }
    }
  }

  void read_cell(const CsvRow& row, size_t column) {
    const size_t cell = layout_.cell_of[column];
    const auto place = [&] {
      return fmt::format("line {}, cell {} ({})", row.line, cell + 1, columns_[column]);
    };
    if (cell >= row.cells.size() || row.cells[cell].empty()) bad_file("{} is empty", place());
    const auto described = [&] { return place() + ": " + in_quotes(row.cells[cell]); };
    const std::optional<CellNumber> number = parse_cell(row.cells[cell]);
    if (!number || !std::isfinite(number->value))
      bad_file("{} is not a finite number", described());

    MarkUse& use = number->mark == ',' ? comma_ : point_;
    if (number->is_ambiguous) {
      if (use.ambiguous.empty()) use.first_ambiguous = described();
      use.ambiguous.push_back(numbers_.size());
    } else if (number->mark != 0) {
      use.is_decimal = true;
    }
    numbers_.push_back(number->value);
  }

  /// Decides what a mark means in numbers such as 1,234: by the other cells, or by the separator.
  void settle(const MarkUse& use, const MarkUse& other, bool is_usual_decimal) {
    if (use.ambiguous.empty()) return;
    if (!other.is_decimal && (use.is_decimal || is_usual_decimal)) return;
    if (!other.is_decimal || use.is_decimal || is_usual_decimal) {
      const double value = numbers_[use.ambiguous[0]];
      bad_file("{} could be {} or {}; save it with another decimal place, or with no grouping",
               use.first_ambiguous, value, std::round(value * 1000));
    }
    for (const size_t index : use.ambiguous) numbers_[index] = std::round(numbers_[index] * 1000);
  }

  std::vector<std::string> columns_;     // Of numbers.
  std::map<size_t, std::string> texts_;  // By their cells.
  int64_t max_rows_;
  TableLayout layout_;
  std::vector<double> numbers_;
  MarkUse point_;
  MarkUse comma_;
};

CsvTable read_table(const std::filesystem::path& path, const CsvColumns& columns) {
  if (columns.numbers.empty()) refuse("a table needs at least one column");
  InputFile file(path);
  if (file.head(4) == "PK\x03\x04") unsupported("it is a workbook or an archive; save it as CSV");
  const std::string text = read_text(file, kMaxFileBytes);
  return TableReader(text, columns).read();
}

}  // namespace
}  // namespace detail

CsvTable read_csv_table(const std::filesystem::path& path, const CsvColumns& columns) {
  return detail::naming_file(path.string(), [&] { return detail::read_table(path, columns); });
}

Array<double> read_csv(const std::filesystem::path& path, const std::vector<std::string>& columns) {
  const CsvTable table = read_csv_table(path, {.numbers = columns});
  Array<double> rows({std::ssize(table.lines), std::ssize(columns)});
  for (size_t column = 0; column < columns.size(); ++column) {
    const std::vector<double>& numbers = table.numbers.at(columns[column]);
    for (size_t row = 0; row < numbers.size(); ++row) {
      rows.data()[row * columns.size() + column] = numbers[row];
    }
  }
  return rows;
}

}  // namespace twinbit
