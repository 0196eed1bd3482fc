// Reads one table of a scene, and puts the file and the line before every complaint.
#pragma once

#include <array>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/document.h"
#include "twinbit/error.h"
#include "twinbit/material.h"

namespace twinbit::detail::scene {

using Names = std::initializer_list<std::string_view>;

class Table {
 public:
  /// `title` is as in "[[wave]]". The file's name and the value must outlive the table.
  Table(const std::filesystem::path& file, const Value& value, std::string title);

  /// Refuses any other key. Call it first, as a misspelt key explains most other faults.
  void allow(Names keys) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }
  /// Refuses the table unless it has one of these.
  void require_any(Names keys) const;
  /// Refuses it if it has two of these.
  void allow_one_of(Names keys) const;
  /// Refuses it if it has one of these, as in "gamma `reason`".
  void forbid(Names keys, std::string_view reason) const;

  /// Leaves `target` as it is if the key is absent.
  template <class T>
  void read(std::string_view key, T& target) const {
    if (const Value* const value = find(key)) convert(*value, target);
  }
  /// The same, where one number may stand for all.
  template <size_t N>
  void read_one_or_each(std::string_view key, std::array<double, N>& target) const {
    const Value* const value = find(key);
    if (value == nullptr || value->kind == Value::Kind::list) return read(key, target);
    convert(*value, target[0]);
    target.fill(target[0]);
  }
  /// The same, where one item may stand for a list of it.
  template <class T>
  void read_one_or_list(std::string_view key, std::vector<T>& target) const {
    if (has(key)) target.clear();
    for (const Value& item : one_or_list(key)) convert(item, target.emplace_back());
  }
  /// Refuses a number outside the range.
  void read_within(std::string_view key, double& target, double least, double most) const;
  /// The index of the key's text among `names`, or 0 if the key is absent.
  size_t choice(std::string_view key, Names names) const;
  /// The key's text, which is one of `names`, or nothing if it names a file, such as `example`. It
  /// is the first name if the key is absent.
  std::optional<std::string> name_or_file(std::string_view key, std::vector<std::string> names,
                                          std::string_view example) const;
  /// The same as `choice`, for names that are known only now. There must be one.
  size_t choice_among(std::string_view key, std::span<const std::string> choices) const;
  /// A string, or a TOML date-time as one.
  std::optional<std::string> date_time(std::string_view key) const;

  /// The [key], if there is one.
  std::optional<Table> table(std::string_view key) const;
  /// Each [[key]].
  std::vector<Table> tables(std::string_view key) const;

  // For keys that take several forms.

  const Value* find(std::string_view key) const;
  std::span<const Value> fields() const { return value_->items; }
  /// The items of the key's list, which must have some, or else its one value.
  std::span<const Value> one_or_list(std::string_view key) const;
  /// A table among those values.
  Table inner(const Value& value, std::string title) const;
  /// As in "`key` needs `wanted`, not a list of 2".
  [[noreturn]] void refuse_value(const Value& value, std::string_view wanted) const;

  /// `text`, led by the file and the line of `key`, or the table's own if the key is absent.
  std::string about(std::string_view key, const std::string& text) const;
  [[noreturn]] void refuse(std::string_view key, const std::string& cause) const;
  /// Throws the library's error again, with the line of `key`, or else of the first key it names.
  [[noreturn]] void blame(const Error& error, std::string_view key = {}) const;

 private:
  void convert(const Value& value, bool& target) const;
  void convert(const Value& value, double& target) const;
  void convert(const Value& value, int& target) const;
  void convert(const Value& value, uint64_t& target) const;
  void convert(const Value& value, std::string& target) const;
  void convert(const Value& value, Color& target) const;
  /// From the scene's folder.
  void convert(const Value& value, std::filesystem::path& target) const;

  template <class T>
  void convert(const Value& value, std::optional<T>& target) const {
    convert(value, target.emplace());
  }

  template <size_t N>
  void convert(const Value& value, std::array<double, N>& target) const {
    if (value.kind != Value::Kind::list || value.items.size() != N) {
      refuse_value(value, "a list of " + std::to_string(N) + " numbers");
    }
    for (size_t index = 0; index < N; ++index) convert(value.items[index], target[index]);
  }

  template <class T>
  void convert(const Value& value, std::vector<T>& target) const {
    if (value.kind != Value::Kind::list || value.items.empty()) {
      refuse_value(value, "a list of one or more items");
    }
    target.clear();
    for (const Value& item : value.items) convert(item, target.emplace_back());
  }

  const std::filesystem::path* file_;
  const Value* value_;
  std::string title_;
};

}  // namespace twinbit::detail::scene
