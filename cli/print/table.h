#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "print/json.h"

namespace twinbit::cli {

/// Rows of a report, which print as aligned text or become JSON.
class Table {
 public:
  struct Column {
    std::string key;  ///< In JSON.
    std::string heading;
    int decimals = 3;  ///< Of numbers in text.
  };

  explicit Table(std::vector<Column> columns);

  /// One cell for each column.
  void add_row(JsonList cells);
  /// Prints on standard output. A column whose cells are all null is left out.
  void print() const;
  /// An object for each row.
  JsonList to_json() const;

 private:
  std::vector<Column> columns_;
  std::vector<JsonList> rows_;
};

/// A hash as every report shows it.
std::string hash_text(uint64_t hash);

}  // namespace twinbit::cli
