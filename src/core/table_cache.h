// Keeps the tables that plans and paths compute, so that a repeated call finds them ready.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>
#include <utility>

#include "core/memory_errors.h"

namespace twinbit::detail {

/// Drops the least recently used tables once they pass a budget. Any thread may use it.
class TableCache {
 public:
  using Key = std::array<int64_t, 8>;

  explicit TableCache(int64_t budget_bytes = int64_t{32} << 20) : budget_bytes_(budget_bytes) {}

  /// The table of this type and key, from `build()` if it is new. A table tells its `bytes()`.
  template <class Table, class Build>
  std::shared_ptr<const Table> get(const Key& key, const Build& build) {
    const Name name{typeid(Table), key};
    if (auto found = find(name)) return std::static_pointer_cast<const Table>(found);
    auto table = std::make_shared<const Table>(with_memory_errors("a table of weights", build));
    insert({name, table, table->bytes()});
    return table;
  }

 private:
  using Name = std::pair<std::type_index, Key>;
  struct Entry {
    Name name;
    std::shared_ptr<const void> table;
    int64_t bytes;
  };

  std::shared_ptr<const void> find(const Name& name);
  void insert(Entry entry);

  std::mutex mutex_;
  std::list<Entry> newest_first_;
  std::map<Name, std::list<Entry>::iterator> by_name_;
  int64_t budget_bytes_;
  int64_t bytes_ = 0;
};

}  // namespace twinbit::detail
