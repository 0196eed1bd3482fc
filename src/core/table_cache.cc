#include "core/table_cache.h"

namespace twinbit::detail {
namespace {

// An entry's own nodes and handles, so that tiny tables count too.
constexpr int64_t kEntryBytes = 512;
// One operation's tables stay even if they pass the budget, or it would rebuild them in turn.
constexpr size_t kAlwaysKept = 4;

}  // namespace

std::shared_ptr<const void> TableCache::find(const Name& name) {
  const std::lock_guard lock(mutex_);
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->table;
}

void TableCache::insert(Entry entry) {
  const std::lock_guard lock(mutex_);
  if (by_name_.contains(entry.name)) return;  // Another thread built it meanwhile.
  entry.bytes += kEntryBytes;
  bytes_ += entry.bytes;
  newest_first_.push_front(std::move(entry));
  by_name_.emplace(newest_first_.front().name, newest_first_.begin());
  while (bytes_ > budget_bytes_ && newest_first_.size() > kAlwaysKept) {
    bytes_ -= newest_first_.back().bytes;
    by_name_.erase(newest_first_.back().name);
    newest_first_.pop_back();
  }
}

}  // namespace twinbit::detail
