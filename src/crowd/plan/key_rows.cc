#include "crowd/plan/key_rows.h"

#include <algorithm>
#include <limits>

#include "core/fail.h"

namespace twinbit::detail::posing {
namespace {

// A stretch begins at every key. But tracks that each have times of their own would make the rows
// grow with the square of the keys, so past this size, stretches hold several.
constexpr int64_t kFreeEntries = 1 << 16;
constexpr int64_t kEntriesPerKey = 8;

std::vector<float> starts_of(std::span<const ColumnKeys> columns) {
  std::vector<float> starts = {0};
  for (const ColumnKeys& column : columns) {
    for (const Key& key : column.keys) starts.push_back(key.begins);
  }
  const int64_t most_entries = kFreeEntries + kEntriesPerKey * std::ssize(starts);
  std::ranges::sort(starts);
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  const int64_t every = divide_up(std::ssize(starts) * std::ssize(columns), most_entries);
  if (every <= 1) return starts;
  std::vector<float> kept;
  for (int64_t at = 0; at < std::ssize(starts); at += every) kept.push_back(starts[at]);
  return kept;
}

/// Adds a column's keys as their times come, so that those of one row lie together.
class ColumnWriter {
 public:
  explicit ColumnWriter(const ColumnKeys& column) : keys_(column.keys), latest_(column.rest_key) {}

  int entry_for(Words& words, float start, float end) {
    if (!keys_.empty() && keys_[0].begins <= start) add_next(words);
    int count = 1;
    while (count <= std::ssize(keys_) && keys_[count - 1].begins < end) ++count;
    most_searched_ = std::max(most_searched_, count);
    if (count == 1) return latest_;
    const int list = words.add(1 + 2 * count);
    words.set(list, count);
    for (int index = 0; index < count; ++index) {
      words.set(list + 1 + 2 * index, index == 0 ? start : keys_[0].begins);
      if (index > 0) add_next(words);
      words.set(list + 2 + 2 * index, latest_);
    }
    return kCrowdedKey + list;
  }

  int most_searched() const { return most_searched_; }

 private:
  void add_next(Words& words) {
    latest_ = add_key(words, keys_[0]);
    keys_ = keys_.subspan(1);
  }

  std::span<const Key> keys_;  // Those still to come.
  int latest_;
  int most_searched_ = 1;
};

}  // namespace

int Words::add(int64_t count, int alignment) {
  const int64_t place = round_up(std::ssize(words_), alignment);
  if (place + count >= kCubicKey)
    refuse("Model: its tables would pass 2 GiB; share the clips among several models");
  words_.resize(place + count);
  return static_cast<int>(place);
}

AnyArray Words::to_array() const {
  return View<int32_t>::adopt(data(), {std::ssize(words_)}).to(Device::cpu());
}

int add_key(Words& words, const Key& key) {
  const int place = words.add(key.cubic ? 20 : 8, 8);
  words.set(place, key.value);
  words.set(place + 4, key.rate);
  if (!key.cubic) return place;
  words.set(place + 8, *key.cubic);
  return kCubicKey + place;
}

int add_rows(Words& words, std::span<const ColumnKeys> columns, ClipRecord& record) {
  const std::vector<float> starts = starts_of(columns);
  record.stretches = std::ssize(starts);
  record.columns = std::ssize(columns);
  record.starts = words.add(record.stretches);
  record.rows = words.add(int64_t{record.stretches} * record.columns);
  std::vector<ColumnWriter> writers(columns.begin(), columns.end());
  int place = record.rows;
  for (int stretch = 0; stretch < record.stretches; ++stretch) {
    const float end =
        stretch + 1 < record.stretches ? starts[stretch + 1] : std::numeric_limits<float>::max();
    words.set(record.starts + stretch, starts[stretch]);
    for (ColumnWriter& writer : writers)
      words.set(place++, writer.entry_for(words, starts[stretch], end));
  }
  int most_searched = 1;
  for (const ColumnWriter& writer : writers)
    most_searched = std::max(most_searched, writer.most_searched());
  return most_searched;
}

}  // namespace twinbit::detail::posing
