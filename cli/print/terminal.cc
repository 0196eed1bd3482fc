#include "print/terminal.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <bit>
#include <cstdio>
#include <mutex>
#include <utility>

#include "os/os.h"

namespace twinbit::cli {
namespace {

constexpr int kBarWidth = 30;
constexpr std::chrono::milliseconds kDrawingInterval{50};
constexpr const char* kEraseLine = "\r\x1b[K";

std::mutex screen_mutex;
std::string bar_on_screen;
std::atomic<int> living_bars = 0;

bool is_printable(char32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return !is_control && !reorders && !is_surrogate && code <= 0x10ffff;
}

/// The length of the printable UTF-8 character that starts `text`, or 0.
size_t printable_length(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastCodeOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<uint8_t>(text[0]);
  const auto length = static_cast<size_t>(std::countl_one(first));
  if (length == 0) return is_printable(first) ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = first & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  return code >= kLeastCodeOfLength[length] && is_printable(code) ? length : 0;
}

void print_message(std::string_view kind, std::string_view message) {
  const std::lock_guard lock(screen_mutex);
  const std::string text =
      fmt::format("{}twinbit: {}: {}\n{}", bar_on_screen.empty() ? "" : kEraseLine, kind,
                  plain_text(message), bar_on_screen);
  std::fputs(text.c_str(), stderr);
}

}  // namespace

std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const size_t length = printable_length(text);
    if (length == 0) plain += fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0]));
    plain += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return plain;
}

std::string count_of(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_warning(std::string_view message) {
  print_message("warning", message);
}

void print_error(std::string_view message) {
  print_message("error", message);
}

void print_explanation(std::string_view message) {
  print_message("explain", message);
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(can_be_seen()) {
  ++living_bars;
}

ProgressBar::~ProgressBar() {
  --living_bars;
  const std::lock_guard lock(screen_mutex);
  if (!bar_on_screen.empty()) std::fputs(kEraseLine, stderr);
  bar_on_screen.clear();
}

bool ProgressBar::can_be_seen() {
  return os::errors_go_to_terminal();
}

bool ProgressBar::exists() {
  return living_bars > 0;
}

void ProgressBar::show(int64_t done, int64_t total) {
  if (on_terminal_) draw(done, total, fmt::format("{}/{}", done, total));
}

void ProgressBar::show_share(double share) {
  const auto percent = static_cast<int64_t>(share * 100);
  if (on_terminal_) draw(percent, 100, fmt::format("{}%", percent));
}

void ProgressBar::draw(int64_t done, int64_t total, std::string_view amount) {
  if (total <= 0) return;
  const std::lock_guard lock(screen_mutex);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_ && done < total) return;
  next_drawing_ = now + kDrawingInterval;
  const std::string filled(static_cast<size_t>(kBarWidth * done / total), '#');
  bar_on_screen = fmt::format("{} [{:.<{}}] {}", label_, filled, kBarWidth, amount);
  std::fputs((kEraseLine + bar_on_screen).c_str(), stderr);
}

}  // namespace twinbit::cli
