// Lays one clip's keys out, so that one search of its times finds the key of every channel.
#pragma once

#include <span>

#include "crowd/plan/curve.h"
#include "twinbit/array.h"

namespace twinbit::detail::posing {

/// A table as it grows. It throws rather than outgrow what a key can point to.
class Words {
 public:
  /// Adds zeros, from a multiple of `alignment` on, and returns their place.
  int add(int64_t count, int alignment = 1);

  template <class T>
  void set(int64_t place, const T& value) {
    std::memcpy(&words_[place], &value, sizeof value);
  }

  Table data() const { return words_.data(); }
  AnyArray to_array() const;

 private:
  std::vector<int32_t> words_;
};

/// A column's keys in this clip, or else the place of its key at rest.
struct ColumnKeys {
  std::vector<Key> keys;
  int rest_key = 0;
};

/// Returns what a row holds for it.
int add_key(Words& words, const Key& key);

/// Sets all of the record that finds a row. Returns the most keys that a row's entry
/// leaves to be searched.
int add_rows(Words& words, std::span<ColumnKeys> columns, ClipRecord& record);

}  // namespace twinbit::detail::posing
