#include "image/filter_shapes.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace twinbit::detail {
namespace {

constexpr long double kPi = std::numbers::pi_v<long double>;

long double sinc(long double t) {
  return std::sin(kPi * t) / (kPi * t);
}

TEST(FilterShapes, AgreeWithThePlatformsLongDoubles) {
  for (int step = 1; step < 3000; ++step) {
    const double t = step / 1000.0;
    EXPECT_NEAR(shape_of(Filter::lanczos).at(-t), sinc(t) * sinc(t / 3.0L), 1e-15);
    EXPECT_NEAR(shape_of(Filter::hamming).at(t),
                t < 1 ? sinc(t) * (0.54f + 0.46f * std::cos(kPi * t)) : 0, 1e-15);
    EXPECT_NEAR(bell(2 * t) / std::exp(-2.0L * t * t), 1, 1e-13);
  }
}

TEST(FilterShapes, TheCubicsHaveTheirPublishedKnots) {
  EXPECT_DOUBLE_EQ(shape_of(Filter::bspline).at(0), 2.0 / 3);
  EXPECT_DOUBLE_EQ(shape_of(Filter::bspline).at(1), 1.0 / 6);
  EXPECT_DOUBLE_EQ(shape_of(Filter::mitchell).at(0), 8.0 / 9);
  EXPECT_DOUBLE_EQ(shape_of(Filter::mitchell).at(1), 1.0 / 18);
}

}  // namespace
}  // namespace twinbit::detail
