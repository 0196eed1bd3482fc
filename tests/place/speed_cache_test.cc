#include "core/place/speed_cache.h"

#include <gtest/gtest.h>

namespace twinbit::detail {
namespace {

constexpr int64_t kThen = 1'800'000'000;
constexpr int64_t kHour = 3600;
constexpr Speeds kIdleGpu{
    .call_seconds = 10e-6, .transfer_seconds = 12e-6, .memory_rate = 2e12, .bus_rate = 25e9};

CachedSpeeds cache_of(const Speeds& speeds) {
  return {
      .by_name = {{"cuda:0", {"a card", speeds, kThen}}}, .gpus = {"cuda:0"}, .searched = kThen};
}

TEST(SpeedCache, HoldsForAWeek) {
  CachedSpeeds cached = cache_of(kIdleGpu);
  EXPECT_TRUE(cached.knows_gpus_at(kThen + 167 * kHour));
  cached.searched += 100 * kHour;
  EXPECT_FALSE(cached.knows_gpus_at(kThen + 169 * kHour));
}

TEST(SpeedCache, SoonForgetsWhatWasMeasuredOnABusyGpu) {
  Speeds waited = kIdleGpu;
  waited.call_seconds = 4e-3;
  Speeds starved = kIdleGpu;
  starved.memory_rate = 1e9;
  for (const Speeds& speeds : {waited, starved}) {
    EXPECT_TRUE(cache_of(speeds).knows_gpus_at(kThen + 60));
    EXPECT_FALSE(cache_of(speeds).knows_gpus_at(kThen + kHour));
  }
}

}  // namespace
}  // namespace twinbit::detail
