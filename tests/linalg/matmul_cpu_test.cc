// What random operands seldom reach on the CPU: sums next to a tie, and one large value among many.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>

#include "core/random.h"
#include "support/devices.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

using detail::Random;

class MatmulOnTarget : public testing::TestWithParam<std::string> {
 protected:
  static Device device() { return Device::open("cpu:" + GetParam()); }

  // Each product is (sum, x) by (1, y), where x y is about half of the sum's last place. Rounding
  // twice would often see a tie that is not there.
  template <class T>
  static void expect_one_rounding() {
    using Limits = std::numeric_limits<T>;
    const int64_t count = 50'000;
    const Array<T> a({count, 1, 2});
    const Array<T> b({count, 2, 1});
    const Array<T> expected({count, 1, 1});
    Random random(1);
    const auto near_one = [&](int64_t places) { return 1 + places * Limits::epsilon(); };
    const auto sign = [&] { return random.one_in(2) ? T{1} : T{-1}; };
    for (int64_t index = 0; index < count; ++index) {
      const auto exponent = static_cast<int>(
          random.between(Limits::min_exponent - Limits::digits, Limits::max_exponent - 1));
      const int half_place = std::max(exponent, Limits::min_exponent - 1) - Limits::digits;
      const int64_t places = random.between(0, 3);
      const T sum = sign() * std::ldexp(near_one(random.between(0, 7)), exponent);
      const T x = sign() * std::ldexp(near_one(places), half_place / 2);
      const T y = std::ldexp(near_one(random.between(0, 1) - places), half_place - half_place / 2);
      a(index, 0, 0) = sum;
      a(index, 0, 1) = x;
      b(index, 0, 0) = 1;
      b(index, 1, 0) = y;
      expected(index, 0, 0) = std::fma(x, y, sum);
    }
    EXPECT_EQ(hash(matmul(a, b, device())), hash(expected));
  }
};
INSTANTIATE_TEST_SUITE_P(On, MatmulOnTarget, testing::ValuesIn(Device::simd_targets()),
                         device_test_name);

TEST_P(MatmulOnTarget, RoundsOnceNextToATie) {
  expect_one_rounding<float>();
  expect_one_rounding<double>();
}

TEST_P(MatmulOnTarget, FindsOneLargeInt32Anywhere) {
  const Array<int32_t> ones = filled<int32_t>({2, 1001, 33}, 1);
  const Array<int32_t> a = filled<int32_t>({2, 70, 1001}, 0);
  const Array<int32_t> sums = filled<int32_t>({2, 70, 33}, 0);
  for (const int32_t large : {128, -129, 32'768, -32'769}) {
    for (const auto& place : {std::array{0, 0, 0}, {0, 17, 500}, {1, 69, 1000}}) {
      const auto set = [&](int32_t value) {
        const auto [batch, row, term] = place;
        a(batch, row, term) = value;
        std::fill_n(&sums(batch, row, 0), 33, value);
      };
      set(large);
      EXPECT_EQ(hash(matmul(a, ones, device())), hash(sums)) << large;
      const AnyArray turned = matmul(ones.permute({0, 2, 1}), a.permute({0, 2, 1}), device());
      EXPECT_EQ(hash(turned.permute({0, 2, 1})), hash(sums)) << large;
      set(0);
    }
  }
}

}  // namespace
}  // namespace twinbit::test
