#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

using testing::Each;
using testing::ElementsAre;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <class T>
Array<T> normal_noise(const Shape& shape, int seed) {
  Array<T> array(shape);
  std::mt19937 random(seed);
  std::normal_distribution<T> normal;
  for (T& element : array.elements()) element = normal(random);
  return array;
}

class Matmul : public DeviceTest {
 protected:
  // The same two vectors in every row and column, for a thin product and for a wide one.
  template <class T>
  void expect_chain(const std::vector<T>& row, const std::vector<T>& column, T expected) const {
    const auto k = std::ssize(row);
    for (const int64_t size : {1, 140}) {
      const AnyView a = View<T>::adopt(row.data(), {k}).add_axis(0, size).to(Device::cpu());
      const AnyView b = View<T>::adopt(column.data(), {k}).add_axis(1, size).to(Device::cpu());
      for (const T entry : values_of<T>(matmul(a, b, device())))
        ASSERT_EQ(std::bit_cast<BitsOf<T>>(entry), std::bit_cast<BitsOf<T>>(expected)) << size;
    }
  }

  template <class T>
  void expect_ieee_chains() const {
    using Limits = std::numeric_limits<T>;
    const T ulp = Limits::epsilon();
    const T least = Limits::denorm_min();
    const T infinity = Limits::infinity();
    expect_chain<T>({-1, 1 + ulp}, {1, 1 - ulp}, -ulp * ulp);       // Fused.
    expect_chain<T>({1, ulp / 2, ulp / 2, -1}, {1, 1, 1, 1}, 0);    // Ascending,
    expect_chain<T>({ulp / 2, ulp / 2, 1, -1}, {1, 1, 1, 1}, ulp);  // whatever that loses.
    expect_chain<T>({Limits::min(), least}, {0.5, 3}, Limits::min() / 2 + 3 * least);
    expect_chain<T>({least}, {1 / Limits::min()}, ulp);
    expect_chain<T>({-0.0}, {1}, 0);                         // From +0,
    expect_chain<T>({1, -least, -0.0}, {0, 0.25, 1}, -0.0);  // but an underflow is -0.
    expect_chain<T>({Limits::max(), Limits::max(), -1}, {1, 1, 1}, infinity);
    expect_chain<T>({-Limits::max(), Limits::max()}, {1, 2}, Limits::max());
    expect_chain<T>({infinity, 1}, {0, 1}, Limits::quiet_NaN());
    expect_chain<T>({1, -Limits::signaling_NaN()}, {1, 1}, Limits::quiet_NaN());
  }

  template <class T>
  void expect_rows_alone_to_agree() const {
    const Array<T> a = normal_noise<T>({150, 301}, 1);
    const Array<T> b = normal_noise<T>({301, 170}, 2);
    const AnyArray whole = matmul(a, b, device());
    EXPECT_EQ(hash(matmul(a.select(0, 77), b, device())), hash(whole.select(0, 77)));
    EXPECT_EQ(hash(matmul(a, b.select(1, 9), device())), hash(whole.select(1, 9)));
    EXPECT_EQ(hash(matmul(a.slice(0, 3, 11), b, device())), hash(whole.slice(0, 3, 11)));
    const AnyView copies = b.add_axis(0, 5).to(Device::cpu());
    EXPECT_EQ(hash(matmul(a.reshape({5, 30, 301}), copies, device())), hash(whole));
    EXPECT_EQ(hash(matmul(b.permute({1, 0}), a.permute({1, 0}), device()).permute({1, 0})),
              hash(whole));
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Matmul);

TEST_P(Matmul, GivesTheTextbookProduct) {
  const AnyArray product = matmul(array_of<float>({2, 3}, {1, 2, 3, 4, 5, 6}),
                                  array_of<float>({3, 2}, {7, 8, 9, 10, 11, 12}), device());
  EXPECT_EQ(product.shape(), (Shape{2, 2}));
  EXPECT_THAT(values_of<float>(product), ElementsAre(58, 64, 139, 154));
}

TEST_P(Matmul, FloatsAreOneAscendingChainOfFusedSums) {
  expect_ieee_chains<float>();
}

TEST_P(Matmul, SoAreDoubles) {
  expect_ieee_chains<double>();
}

TEST_P(Matmul, AnEntryDoesNotDependOnWhatElseIsMultiplied) {
  expect_rows_alone_to_agree<float>();
  expect_rows_alone_to_agree<double>();
}

TEST_P(Matmul, Int32Wraps) {
  using Limits = std::numeric_limits<int32_t>;
  for (const int32_t edge : {127, 128, -128, -129, 32'639, 32'640, 32'767, 32'768, -32'768, -32'897,
                             8'355'712, Limits::max(), Limits::min()}) {
    const auto square = static_cast<uint32_t>(edge) * static_cast<uint32_t>(edge);
    const AnyArray product = matmul(filled({130, 70}, edge), filled({70, 130}, edge), device());
    EXPECT_THAT(values_of<int32_t>(product), Each(static_cast<int32_t>(70 * square))) << edge;
  }
}

TEST_P(Matmul, Int8WrapsInInt32) {
  const int64_t k = 140'000;  // 128 x 128 x k passes 2^31.
  const AnyArray product =
      matmul(filled<int8_t>({3, k}, -128), filled<int8_t>({k, 3}, -128), device());
  EXPECT_THAT(values_of<int32_t>(product), Each(static_cast<int32_t>(uint32_t{128 * 128} * k)));
}

TEST_P(Matmul, AnEmptySumIsZero) {
  const Array<double> product = filled<double>({2, 3, 4}, 7).to(device());
  const Stream stream(device());
  matmul(stream, Array<double>({2, 3, 0}, device()), Array<double>({0, 4}, device()), product);
  stream.wait();
  EXPECT_THAT(values_of<double>(product), Each(0));
  EXPECT_THAT(values_of<int32_t>(matmul(Array<int8_t>({0}), Array<int8_t>({0}), device())),
              ElementsAre(0));
  EXPECT_EQ(matmul(Array<float>({0, 5}), Array<float>({5, 3}), device()).shape(), (Shape{0, 3}));
}

TEST_P(Matmul, BatchesOfOneRepeat) {
  const AnyArray product = matmul(array_of<int32_t>({2, 1, 1, 2}, {1, 2, 3, 4}),
                                  array_of<int32_t>({3, 2, 1}, {1, 0, 0, 1, 1, 1}), device());
  EXPECT_EQ(product.shape(), (Shape{2, 3, 1, 1}));
  EXPECT_THAT(values_of<int32_t>(product), ElementsAre(1, 2, 3, 3, 4, 7));
}

TEST(MatmulShape, FollowsNumPy) {
  const auto shape_of = [](const Shape& a, const Shape& b) {
    return matmul_shape(Array<float>(a), Array<float>(b));
  };
  EXPECT_EQ(shape_of({3}, {3}), Shape());
  EXPECT_EQ(shape_of({3}, {5, 3, 2}), (Shape{5, 2}));
  EXPECT_EQ(shape_of({5, 2, 3}, {3}), (Shape{5, 2}));
  EXPECT_EQ(shape_of({1, 2, 3}, {0, 3, 4}), (Shape{0, 2, 4}));
}

TEST(MatmulErrors, NameBothOperands) {
  const Array<float> a({2, 3});
  EXPECT_TRUE(is_refused("float32 (2, 3) and float32 (2, 3); the first has 3 columns",
                         [&] { matmul(a, a); }));
  EXPECT_TRUE(is_refused("batches of 4 and 5",
                         [&] { matmul(Array<float>({4, 2, 3}), Array<float>({5, 3, 2})); }));
  EXPECT_TRUE(is_refused("at least one axis", [&] { matmul(a, Array<float>(Shape())); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "float32 (2, 3) and float64 (3, 2)",
                         [&] { matmul(a, Array<double>({3, 2})); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "int8, int32, float32 or float64",
                         [&] { matmul(Array<uint8_t>({2, 2}), Array<uint8_t>({2, 2})); }));
  EXPECT_TRUE(is_refused("their product is float32 (2, 2), but the result is float32 (3, 3)", [&] {
    matmul(Device::cpu(), a, a.permute({1, 0}), Array<float>({3, 3}));
  }));
  const Array<float> square({3, 3});
  EXPECT_TRUE(is_refused("overlaps", [&] { matmul(Device::cpu(), square, square, square); }));
}

}  // namespace
}  // namespace twinbit::test
