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
constexpr int kMostSlices = 1 << 20;
constexpr float kNever = std::numeric_limits<float>::max();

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

void add_starts(Words& words, std::span<const float> starts, ClipRecord& record) {
  const int slices = std::min(2 * static_cast<int>(starts.size()), kMostSlices);
  record.last_slice = static_cast<float>(slices - 1);
  record.slice_rate = starts.back() > 0 ? record.last_slice / starts.back() : 0;
  record.slices = words.add(slices);
  record.most_in_slice = 1;
  int end = 0;
  for (int slice = 0; slice < slices; ++slice) {
    const int first = std::max(end - 1, 0);
    while (end < std::ssize(starts) && static_cast<int>(slice_at(record, starts[end])) <= slice)
      ++end;
    words.set(record.slices + slice, first);
    record.most_in_slice = std::max(record.most_in_slice, end - first);
  }
  const int padded = static_cast<int>(starts.size()) + record.most_in_slice;
  record.starts = words.add(padded);
  for (int at = 0; at < padded; ++at)
    words.set(record.starts + at, at < std::ssize(starts) ? starts[at] : kNever);
}

/// Adds a column's keys as their times come, so that those of one row lie together.
class ColumnWriter {
 public:
  explicit ColumnWriter(ColumnKeys& column) : keys_(column.keys), latest_(column.rest_key) {}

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
    if (keys_[0].entry == 0) keys_[0].entry = add_key(words, keys_[0]);
    latest_ = keys_[0].entry;
    keys_ = keys_.subspan(1);
  }

  std::span<Key> keys_;  // Those still to come.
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

int add_rows(Words& words, std::span<ColumnKeys> columns, ClipRecord& record) {
  const std::vector<float> starts = starts_of(columns);
  add_starts(words, starts, record);
  record.columns = std::ssize(columns);
  record.rows = words.add(std::ssize(starts) * record.columns);
  std::vector<ColumnWriter> writers(columns.begin(), columns.end());
  int place = record.rows;
  for (int stretch = 0; stretch < std::ssize(starts); ++stretch) {
    const float end = stretch + 1 < std::ssize(starts) ? starts[stretch + 1] : kNever;
    for (ColumnWriter& writer : writers)
      words.set(place++, writer.entry_for(words, starts[stretch], end));
  }
  int most_searched = 1;
  for (const ColumnWriter& writer : writers)
    most_searched = std::max(most_searched, writer.most_searched());
  return most_searched;
}

}  // namespace twinbit::detail::posing
