#include "io/csv/table_layout.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "io/csv/cell_number.h"
#include "io/csv/heading.h"
#include "io/file_errors.h"
#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

using Columns = std::span<const std::string>;

constexpr int kMaxTitleRows = 100;
constexpr size_t kSampleBytes = size_t{1} << 20;

/// A formula's error, such as #N/A or #DIV/0!, stands where a number should.
bool is_value(const std::string& cell) {
  const bool is_error =
      cell.starts_with('#') && cell.find(' ') == std::string::npos &&
      (cell == "#N/A" || cell.ends_with('!') || cell.ends_with('?') || cell.ends_with("##"));
  return is_error || parse_cell(cell).has_value();
}

size_t count_values(const CsvRow& row) {
  return std::ranges::count_if(row.cells, is_value);
}

size_t first_filled_cell(const CsvRow& row) {
  return std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin();
}

/// A row with a mistyped number must count, or it would be passed over as a title.
bool is_data(const CsvRow& row, Columns columns) {
  return is_value(row.cells[first_filled_cell(row)]) ||
         (row.cells.size() >= columns.size() && count_values(row) > 0);
}

/// The cells that name a column: in full or, if none does, by its initial.
std::vector<size_t> cells_naming(const CsvRow& row, const std::string& column, Columns columns) {
  std::vector<size_t> in_full;
  std::vector<size_t> by_initial;
  for (size_t cell = 0; cell < row.cells.size(); ++cell) {
    const Heading heading(row.cells[cell]);
    const auto is_named = [&](const std::string& other) { return heading.names(other); };
    if (heading.name == lower_case(column) || lower_case(row.cells[cell]) == lower_case(column)) {
      in_full.push_back(cell);
    } else if (is_named(column) && std::ranges::count_if(columns, is_named) == 1) {
      by_initial.push_back(cell);
    }
  }
  return in_full.empty() ? by_initial : in_full;
}

size_t count_named(const CsvRow& row, Columns columns) {
  return std::ranges::count_if(columns, [&](const std::string& column) {
    return !cells_naming(row, column, columns).empty();
  });
}

/// The one that gives the most numbers and names. A tie goes against the comma, which may be
/// decimal, and the space, which may group thousands.
char likeliest_separator(std::string_view text, Columns columns) {
  char best = ',';
  size_t best_score = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    CsvRowReader reader(text.substr(0, kSampleBytes), separator);
    CsvRow row;
    size_t score = 0;
    for (int count = 0; count < 2 * kMaxTitleRows && reader.next(row); ++count) {
      const size_t hits = std::min(count_values(row) + count_named(row, columns), columns.size());
      if (hits >= std::min<size_t>(2, columns.size())) score += hits;
    }
    if (score > best_score) {
      best = separator;
      best_score = score;
    }
  }
  return best;
}

/// Excel's first line, as in sep=;
std::optional<char> declared_separator(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  if (text.size() < 5 || lower_case(text.substr(0, 4)) != "sep=") return std::nullopt;
  return text[4];
}

void check_unit(const CsvRow& row, size_t cell, std::string_view unit) {
  if (unit == "rad" || unit == "radians") {
    bad_file("line {}, cell {}: {} is not in degrees, and units are not converted", row.line,
             cell + 1, in_quotes(row.cells[cell]));
  }
  if (is_scaled_unit(unit)) {
    bad_file("line {}, cell {}: {} is not in metres or seconds, and units are not converted",
             row.line, cell + 1, in_quotes(row.cells[cell]));
  }
}

void pass_row_of_units(TableLayout& layout) {
  CsvRowReader after = layout.rows;
  CsvRow row;
  const auto is_unit = [](const std::string& cell) {
    return cell.empty() || cell == "-" || (!unit_in(cell).empty() && !is_value(unit_in(cell)));
  };
  if (!after.next(row) || !row.fault.empty() || !std::ranges::all_of(row.cells, is_unit)) return;
  for (const size_t cell : layout.cell_of) {
    if (cell < row.cells.size()) check_unit(row, cell, unit_in(row.cells[cell]));
  }
  layout.rows = after;
}

size_t only_cell(const CsvRow& header, const std::string& column, std::span<const size_t> cells) {
  if (cells.size() > 1) {
    bad_file("line {}: cells {} and {} both name the column {}", header.line, cells[0] + 1,
             cells[1] + 1, in_quotes(column));
  }
  check_unit(header, cells[0], Heading(header.cells[cells[0]]).unit);
  return cells[0];
}

void place_by_name(const CsvRow& header, Columns columns, TableLayout& layout) {
  for (const std::string& column : columns) {
    layout.cell_of.push_back(only_cell(header, column, cells_naming(header, column, columns)));
  }
  layout.header = header;
  layout.end_cell = header.cells.size();
  pass_row_of_units(layout);
}

void place_in_order(const CsvRow& first, Columns columns, TableLayout& layout) {
  // The table need not begin in a sheet's first column.
  const size_t margin = first_filled_cell(first);
  layout.first_cell = first.cells.size() == margin + columns.size() ? margin : 0;
  layout.end_cell = layout.first_cell + columns.size();
  layout.cell_of.resize(columns.size());
  std::iota(layout.cell_of.begin(), layout.cell_of.end(), layout.first_cell);
}

/// For a row above the numbers that does not name every column. What it does say must agree with
/// taking them in order.
void check_partial_header(const CsvRow& row, Columns columns, const TableLayout& layout) {
  if (row.cells.size() - first_filled_cell(row) < std::min<size_t>(2, columns.size())) return;
  for (size_t column = 0; column < columns.size(); ++column) {
    const size_t place = layout.cell_of[column];
    const std::vector<size_t> cells = cells_naming(row, columns[column], columns);
    if (!cells.empty() && (cells[0] != place || row.cells.size() != layout.end_cell)) {
      bad_file("line {}: the header has {}, but the columns must be {}", row.line,
               quoted_list(row.cells), quoted_list(columns));
    }
    if (place < row.cells.size()) {
      check_unit(row, place, Heading(row.cells[place]).unit);
      check_unit(row, place, unit_in(row.cells[place]));
    }
  }
}

}  // namespace

TableLayout find_table(std::string_view text, Columns columns) {
  const char separator = declared_separator(text).value_or(likeliest_separator(text, columns));
  TableLayout layout{.separator = separator, .rows = {text, separator}};

  // A title may hold a number, so the search for a header ends only at a full row of them.
  std::vector<CsvRow> seen;
  CsvRowReader reader = layout.rows;
  for (CsvRow row; seen.size() <= kMaxTitleRows && reader.next(row);) {
    if (!row.fault.empty()) bad_file("line {}: {}", row.line, row.fault);
    if (count_named(row, columns) == columns.size()) {
      layout.rows = reader;
      place_by_name(row, columns, layout);
      return layout;
    }
    seen.push_back(row);
    if (count_values(row) >= columns.size()) break;
  }

  if (seen.empty()) bad_file("the file is empty");
  const auto first =
      std::ranges::find_if(seen, [&](const CsvRow& row) { return is_data(row, columns); });
  if (first == seen.end()) {
    bad_file("line {} has {}, and no numbers follow{}; the columns must be {}", seen[0].line,
             quoted_list(seen[0].cells),
             seen.size() > kMaxTitleRows ? fmt::format(" within {} rows", kMaxTitleRows) : "",
             quoted_list(columns));
  }
  place_in_order(*first, columns, layout);
  CsvRow passed;
  for (const CsvRow& title : std::span(seen.begin(), first)) {
    check_partial_header(title, columns, layout);
    layout.rows.next(passed);
  }
  return layout;
}

std::optional<size_t> find_column(const TableLayout& layout, const std::string& column) {
  const std::vector<size_t> cells = cells_naming(layout.header, column, {});
  if (cells.empty()) return std::nullopt;
  return only_cell(layout.header, column, cells);
}

}  // namespace twinbit::detail
