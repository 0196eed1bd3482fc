// Tables of numbers in CSV files, read as spreadsheets save them, whatever the locale.
//
//     Array<double> points = read_csv("points.csv", {"x", "z", "time"});
//
//     CsvWriter out("heights.csv", {"ship", "height"});
//     out.row({"barge", 0.25});
//     out.commit();
//
// docs/files.md has the rules and the limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "twinbit/array.h"
#include "twinbit/io.h"

namespace twinbit {

/// (N, columns) finite numbers, in host memory; N may be 0. Where the file has a header that names
/// the `columns`, in any order and letter case and with any units, they are taken by name, and the
/// others are left out. Otherwise it must have just as many columns, in that order.
///
/// Throws `bad_file`, with the file, the line and the cell, or `file_system`.
Array<double> read_csv(const std::filesystem::path& path, const std::vector<std::string>& columns);

struct CsvColumns {
  std::vector<std::string> numbers;  ///< As for `read_csv`.
  /// These two kinds are read where the file's header names them.
  std::vector<std::string> optional_numbers;
  std::vector<std::string> optional_texts;
  int64_t max_rows = INT64_MAX;
};

struct CsvTable {
  std::map<std::string, std::vector<double>> numbers;
  std::map<std::string, std::vector<std::string>> texts;  ///< A cell may be empty.
  std::vector<int64_t> lines;                             ///< Where each row begins.
  std::vector<std::string> other_headings;                ///< Of the columns that were left out.
};

/// By the same rules, for a table that may have more columns, and text.
CsvTable read_csv_table(const std::filesystem::path& path, const CsvColumns& columns);

/// A number is written with the fewest digits that read back as the same value of its own type.
using CsvCell = std::variant<double, float, int64_t, std::string_view>;

/// Writes UTF-8 rows as they come, with commas. The file appears only at `commit`.
class CsvWriter {
 public:
  /// Writes the header.
  CsvWriter(const std::filesystem::path& path, const std::vector<std::string>& columns);

  /// Throws, and stays usable, unless there is one cell for each column, and numbers are finite.
  void row(std::span<const CsvCell> cells);
  void row(std::initializer_list<CsvCell> cells) { row(std::span(cells.begin(), cells.size())); }
  void commit();

 private:
  void flush();

  std::filesystem::path path_;
  OutputFile file_;
  size_t column_count_;
  std::string pending_;
};

}  // namespace twinbit
