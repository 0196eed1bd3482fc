#include <gmock/gmock.h>

#include <cmath>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;
using testing::FloatEq;

class Blur : public DeviceTest {
 protected:
  template <class T>
  std::vector<T> blurred(const Array<T>& image, const BlurOptions& options) const {
    return values_of<T>(blur(image, options, device()));
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Blur);

TEST_P(Blur, EachBorderHasItsOwnDivisor) {
  const auto row = array_of<uint8_t>({1, 3}, {90, 9, 0});
  EXPECT_THAT(blurred(row, {.radius = 1}), ElementsAre(50, 33, 5));
  EXPECT_THAT(blurred(row, {.radius = 1, .rounding = Rounding::down}), ElementsAre(49, 33, 4));
  EXPECT_THAT(blurred(row, {.radius = 1, .border = Border::zero}), ElementsAre(11, 11, 1));
  EXPECT_THAT(blurred(row, {.radius = 1, .border = Border::replicate}), ElementsAre(63, 33, 3));
  EXPECT_THAT(
      blurred(array_of<float>({1, 3}, {90, 9, 0}), {.radius = 1, .border = Border::replicate}),
      ElementsAre(FloatEq(63), FloatEq(33), FloatEq(3)));
}

TEST_P(Blur, NegativeHalvesGoUpAndDownIsTheFloor) {
  const auto pair = array_of<int16_t>({1, 2}, {-3, -4});
  EXPECT_THAT(blurred(pair, {.radius = 1}), ElementsAre(-3, -3));
  EXPECT_THAT(blurred(pair, {.radius = 1, .rounding = Rounding::down}), ElementsAre(-4, -4));
}

TEST_P(Blur, LeavesNoHaloOfAHiddenColor) {
  const auto image = array_of<uint8_t>({1, 2, 4}, {255, 0, 0, 255, 0, 255, 0, 0});
  EXPECT_THAT(blurred(image, {.radius = 1}), ElementsAre(255, 0, 0, 128, 255, 0, 0, 128));
  EXPECT_THAT(blurred(image, {.sigma = 100}), ElementsAre(255, 0, 0, 128, 255, 0, 0, 127));
  EXPECT_EQ(blurred(image, {.radius = 0}), values_of<uint8_t>(image));
}

TEST_P(Blur, AGaussianOfAPointIsTheBellCutAtFourSigma) {
  const Array<float> point = filled<float>({1, 21}, 0);
  point(0, 10) = 1;
  const std::vector<float> bell = blurred(point, {.sigma = {1.5, 0}, .border = Border::zero});
  const auto unscaled = [](int offset) {
    return std::abs(offset) > 6 ? 0 : std::exp(offset * offset / -4.5);
  };
  double sum = 0;
  for (int offset = -6; offset <= 6; ++offset) sum += unscaled(offset);
  for (int x = 0; x < 21; ++x) EXPECT_FLOAT_EQ(bell[x], static_cast<float>(unscaled(x - 10) / sum));
}

// A ramp whose windows pass through every sum. Each way of dividing is exact only up to some
// window, and these radii lie on both sides of each.
TEST_P(Blur, DividesEverySumExactly) {
  for (const int radius : {1, 2, 5, 7, 8, 63, 64, 127, 128, 2047, 2048}) {
    const int span = 2 * radius + 1;
    const Array<uint8_t> ramp({1, 256 * span});
    uint8_t* samples = ramp.data();
    for (int x = 0; x < 256 * span; ++x) samples[x] = static_cast<uint8_t>(x / span);
    if (device().backend() == Backend::reference && radius > 8) continue;
    for (const Rounding rounding : {Rounding::nearest, Rounding::down}) {
      const std::vector<uint8_t> result =
          blurred(ramp, {.radius = {radius, 0}, .rounding = rounding});
      int wrong = 0;
      for (int sum = 0; sum <= 255 * span; ++sum) {
        wrong += result[sum + radius] != (sum + (rounding == Rounding::nearest ? radius : 0)) / span
                     ? 1
                     : 0;
      }
      EXPECT_EQ(wrong, 0) << "radius " << radius << ", " << name_of(rounding);
    }
  }
}

// The middle window holds the whole image. Its pixels take turns at the two brightest colours, and
// the first one's alpha tips the mean to as near a step as sums of this size can come.
TEST_P(Blur, DividesByTheLargestSumsOfAlphaExactly) {
  for (const int radius : {1, 127, 511, 512}) {
    if (device().backend() == Backend::reference && radius > 127) continue;
    const int side = 2 * radius + 1;
    const Array<uint16_t> image = filled<uint16_t>({side, side, 2}, 65535);
    const auto middle = [&](uint16_t first_alpha, Rounding rounding) {
      image(0, 0, 0) = 65534;
      image(0, 0, 1) = first_alpha;
      return blurred(image, {.radius = radius, .rounding = rounding})[side * side - 1];
    };
    EXPECT_EQ(middle(0, Rounding::down), 65535) << "radius " << radius;
    EXPECT_EQ(middle(1, Rounding::down), 65534) << "radius " << radius;
    for (int pixel = 1; pixel < side * side; pixel += 2)
      image(pixel / side, pixel % side, 0) = 65534;
    EXPECT_EQ(middle(0, Rounding::nearest), 65535) << "radius " << radius;
    EXPECT_EQ(middle(1, Rounding::nearest), 65534) << "radius " << radius;
  }
}

TEST(BlurOptions, NameEachMisuse) {
  const Array<uint8_t> image({4, 4});
  EXPECT_TRUE(is_refused("either a radius", [&] { blur(image, {}); }));
  EXPECT_TRUE(is_refused("either a radius", [&] { blur(image, {.radius = 1, .sigma = 1}); }));
  EXPECT_TRUE(is_refused("from 0 to 32767, not -1", [&] { blur(image, {.radius = -1}); }));
  EXPECT_TRUE(is_refused("not nan", [&] { blur(image, {.sigma = NAN}); }));
  EXPECT_TRUE(is_refused("each of the 2 axes, not 3", [&] { blur(image, {.radius = {1, 2, 3}}); }));
  EXPECT_TRUE(is_refused("rounding down", [] {
    blur(Array<float>({4, 4}), {.radius = 1, .rounding = Rounding::down});
  }));
  EXPECT_TRUE(
      is_refused("rounding down", [&] { blur(image, {.sigma = 1, .rounding = Rounding::down}); }));
}

}  // namespace
}  // namespace twinbit::test
