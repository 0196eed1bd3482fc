#include "core/table_cache.h"

#include <gtest/gtest.h>

namespace twinbit::detail {
namespace {

struct Table {
  int64_t value;
  static int64_t bytes() { return 100'000; }
};

TEST(TableCache, DropsTheLeastRecentlyUsedPastItsBudget) {
  TableCache cache(550'000);
  int builds = 0;
  const auto get = [&](int64_t key) {
    return cache.get<Table>({key}, [&] { return ++builds, Table{key}; });
  };
  const auto held = get(0);
  for (const int64_t key : {1, 2, 3, 4, 1, 5, 6}) EXPECT_EQ(get(key)->value, key);
  EXPECT_EQ(builds, 7);
  get(1);
  EXPECT_EQ(builds, 7);
  get(2);
  EXPECT_EQ(builds, 8);
  EXPECT_EQ(held->value, 0);
}

TEST(TableCache, ATableTooLargeForMemoryIsAnError) {
  TableCache cache;
  EXPECT_THROW(cache.get<Table>({}, []() -> Table { throw std::bad_alloc(); }), Error);
}

}  // namespace
}  // namespace twinbit::detail
