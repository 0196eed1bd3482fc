// Checked access to JSON. Only json_value.cc includes the library, which compiles slowly.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

namespace twinbit::detail {

constexpr int64_t kMaxJsonBytes = int64_t{1} << 30;
constexpr int64_t kMaxJsonValues = int64_t{1} << 24;
constexpr int kMaxJsonDepth = 128;

/// A place in a document, which may hold nothing. Asking it for what it does not hold is a
/// `bad_file` error that names the place, as in "nodes[2].scale".
class JsonValue {
 public:
  JsonValue() = default;
  static JsonValue parse(std::string_view text);

  /// A null counts as nothing.
  bool exists() const { return value_ != nullptr; }
  const std::string& place() const { return place_; }

  /// A member of an object. Nothing has members that do not exist.
  JsonValue operator[](std::string_view key) const;
  /// Of an array, or 0 for nothing.
  int64_t size() const;
  JsonValue at(int64_t index) const;

  /// From 0 to 2^53, so that a few can be added with no overflow.
  int64_t whole() const;
  int64_t whole_or(int64_t fallback) const { return exists() ? whole() : fallback; }
  /// A whole number that is an index into the array `list`.
  int64_t index_in(const JsonValue& list) const;
  double number_or(double fallback) const;
  bool is_true() const;
  std::string_view text() const;
  std::string_view text_or(std::string_view fallback) const { return exists() ? text() : fallback; }
  /// Fills `numbers` from an array of as many. Nothing leaves them as they are.
  void read_numbers(std::span<double> numbers) const;
  /// Likewise. Refuses a number that is too large for a float.
  void read_floats(std::span<float> floats) const;

 private:
  JsonValue inner(const nlohmann::json* value, std::string place) const;
  [[noreturn]] void expected(std::string_view what) const;

  std::shared_ptr<const nlohmann::json> value_;  // It keeps the whole document alive.
  std::string place_;
};

}  // namespace twinbit::detail
