// Messages and progress, on standard error. Any thread may call these.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace twinbit::cli {

/// `text` with each byte of a control character, or of invalid UTF-8, written as \xNN. A file's
/// name can hold anything, and must not be able to steer the terminal.
std::string plain_text(std::string_view text);

/// As in "1 image" and "2 images".
std::string count_of(int64_t count, std::string_view noun);

void print_warning(std::string_view message);
void print_error(std::string_view message);
void print_explanation(std::string_view message);

/// A bar that shows while it lives, and only on a terminal. Messages appear above it.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Whether standard error is a terminal.
  static bool can_be_seen();
  /// Whether any bar lives. The screen has room for one.
  static bool exists();

  void show(int64_t done, int64_t total);
  /// As a percentage. `share` is from 0 to 1.
  void show_share(double share);

 private:
  void draw(int64_t done, int64_t total, std::string_view amount);

  std::string label_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace twinbit::cli
