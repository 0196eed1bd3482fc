// A spreadsheet runs a cell that begins like a formula, even in quotes. An apostrophe keeps it
// text.
#pragma once

#include <string>
#include <string_view>

namespace twinbit::detail {

/// Text that only looks guarded needs a guard too, so that reading gives back what was written.
inline bool needs_guard(std::string_view text) {
  const size_t first = text.find_first_not_of("' \t\r\n");
  return first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
}

inline std::string guarded(std::string_view text) {
  return std::string(needs_guard(text) ? 1 : 0, '\'').append(text);
}

inline std::string unguarded(std::string cell) {
  if (cell.starts_with('\'') && needs_guard(cell)) cell.erase(0, 1);
  return cell;
}

}  // namespace twinbit::detail
