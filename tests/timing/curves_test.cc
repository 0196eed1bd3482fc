#include "cli/timing/curves.h"

#include <gtest/gtest.h>

#include <cmath>

namespace twinbit::cli {
namespace {

/// At the sizes 1, 100, 10,000 and so on.
std::vector<Timing> curve_of(std::initializer_list<double> times) {
  std::vector<Timing> points;
  for (const double seconds : times) points.push_back({std::pow(100., points.size()), seconds});
  return points;
}

std::string lead_over_flat(std::initializer_list<double> times) {
  return text_of(break_even(curve_of({2, 2, 2, 2, 2}), curve_of(times)));
}

TEST(BreakEven, IsExactForPowerLaws) {
  // n meets 30 sqrt(n) at 900.
  const BreakEven lead = break_even(curve_of({1, 100, 1e4, 1e6}), curve_of({30, 300, 3e3, 3e4}));
  EXPECT_TRUE(lead.pays);
  EXPECT_NEAR(lead.from.value_or(Timing{}).size, 900, 1e-9);
  EXPECT_NEAR(lead.from.value_or(Timing{}).seconds, 900, 1e-9);
  EXPECT_FALSE(lead.to);
  EXPECT_EQ(lead.largest_size, 1e6);
  EXPECT_DOUBLE_EQ(lead.speedup, 100. / 3);
}

TEST(BreakEven, NeedsNoCrossing) {
  EXPECT_EQ(lead_over_flat({1, 1, 1}), "always");
  EXPECT_EQ(lead_over_flat({4, 4, 4}), "never");
  EXPECT_EQ(lead_over_flat({1}), "always");
  EXPECT_EQ(lead_over_flat({}), "not timed");
}

TEST(BreakEven, ATieIsNoLead) {
  EXPECT_EQ(lead_over_flat({2, 2, 2}), "never");
  EXPECT_EQ(lead_over_flat({4, 2, 1}), "from 100");
}

TEST(BreakEven, PrefersTheLeadThatLasts) {
  EXPECT_EQ(lead_over_flat({1, 1, 1, 4, 1}), "from 10M");
}

TEST(BreakEven, SaysWhereALeadEnds) {
  EXPECT_EQ(lead_over_flat({1, 4, 4}), "below 10");
  EXPECT_EQ(lead_over_flat({4, 1, 1, 4}), "from 10 to 100k");
  EXPECT_EQ(lead_over_flat({1, 1, 4, 1, 4}), "below 1k");
  EXPECT_EQ(lead_over_flat({1, 4, 1, 1, 4}), "from 1k to 10M");
}

TEST(BreakEven, ComparesOnlyTheSizesThatBothHave) {
  EXPECT_EQ(break_even(curve_of({2, 2, 2}), curve_of({4, 8})).largest_size, 100);
  const BreakEven lead = break_even(curve_of({2, 2}), curve_of({4, 8, 1}));
  EXPECT_FALSE(lead.pays);
  EXPECT_EQ(lead.speedup, 0.25);
}

TEST(SizeText, RoundsIntoTheNextUnit) {
  EXPECT_EQ(size_text(999), "999");
  EXPECT_EQ(size_text(999.6), "1k");
  EXPECT_EQ(size_text(4096), "4.1k");
  EXPECT_EQ(size_text(9970), "10k");
  EXPECT_EQ(size_text(999'900), "1M");
  EXPECT_EQ(size_text(1 << 25), "34M");
}

}  // namespace
}  // namespace twinbit::cli
