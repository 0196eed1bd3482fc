// Finds the table in a file: its separator, its first row of numbers, and the cell of each column.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/csv/row_reader.h"

namespace twinbit::detail {

struct TableLayout {
  char separator;
  CsvRowReader rows;            ///< From the first row of numbers.
  std::vector<size_t> cell_of;  ///< For each column.
  /// Cells outside [first_cell, end_cell) must be empty.
  size_t first_cell = 0;
  size_t end_cell = 0;
  CsvRow header;  ///< It has no cells, unless the columns are taken by name.
};

TableLayout find_table(std::string_view text, std::span<const std::string> columns);

/// The cell of a further column, if the header has its full name.
std::optional<size_t> find_column(const TableLayout& layout, const std::string& column);

}  // namespace twinbit::detail
