#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>

#include "support/devices.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatEq;
using testing::IsNan;

// Its sums are inexact, so their order shows.
Array<float> noise(const Shape& shape) {
  Array<float> array(shape);
  std::minstd_rand random(1);
  for (float& sample : array.elements()) sample = static_cast<float>(random()) * 0x1p-20f - 700;
  return array;
}

class FloatBox : public DeviceTest {
 protected:
  std::vector<float> blurred(const AnyView& image, const BlurOptions& options) const {
    return values_of<float>(blur(image, options, device()));
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(FloatBox);

// 2^24 loses each 1 that meets it alone, so a sum from the left would stay at 2^24.
TEST_P(FloatBox, AddsTheHalvesAndThenTheMiddle) {
  const auto row = array_of<float>({1, 5}, {0x1p24f, 1, 1, 1, 1});
  EXPECT_EQ(blurred(row, {.radius = 2})[2], (0x1p24f + 4) / 5);
}

TEST_P(FloatBox, GivesTheNearestFloatToAMeanOfWholeNumbers) {
  const Array<float> image = counting<float>({9, 40});
  const std::vector<float> means = blurred(image, {.radius = {3, 4}, .border = Border::zero});
  for (int x = 3; x < 37; ++x) {
    float sum = 0;
    for (int tap = 0; tap < 63; ++tap) sum += image(tap / 7, x - 3 + tap % 7);
    EXPECT_EQ(means[4 * 40 + x], sum / 63);
  }
}

TEST_P(FloatBox, DoesNotDependOnWhereAWindowLiesOrWhichWayRound) {
  const Array<float> image = noise({60, 70, 3});
  for (const Border border : {Border::valid, Border::zero, Border::replicate}) {
    const BlurOptions options{.radius = {11, 6}, .border = border};
    const AnyArray whole = blur(image, options, device());
    EXPECT_EQ(blurred(image.flip(0).flip(1), options), values_of<float>(whole.flip(0).flip(1)));
    const AnyArray part = blur(image.slice(0, 5, 50).slice(1, 7, 60), options, device());
    EXPECT_EQ(values_of<float>(part.slice(0, 6, 39).slice(1, 11, 42)),
              values_of<float>(whole.slice(0, 11, 44).slice(1, 18, 49)));
  }
}

TEST_P(FloatBox, KeepsWhatIsNotFiniteWithinItsWindows) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const auto row = array_of<float>({1, 11}, {1, NAN, 1, 1, 1, kInfinity, 1, 1, 1, 1e30f, 1});
  EXPECT_THAT(blurred(row.slice(1, 0, 9), {.radius = 1}),
              ElementsAre(IsNan(), IsNan(), IsNan(), 1, kInfinity, kInfinity, kInfinity, 1, 1));
  EXPECT_EQ(blurred(row.flip(1), {.radius = 1})[3], 1);
}

TEST_P(FloatBox, NeitherOverflowsNorLosesTheLeastSample) {
  for (const float value : {-0x1p127f, 0x1p-64f}) {
    for (const Border border : {Border::valid, Border::replicate}) {
      EXPECT_THAT(blurred(filled<float>({7, 30}, value), {.radius = 9, .border = border}),
                  Each(value));
    }
  }
}

TEST_P(FloatBox, OfAVolumeHasRoomForTheLargestSamplesInALongWindow) {
  const BlurOptions options{.radius = 4095, .border = Border::replicate, .layout = Layout::dhw};
  EXPECT_THAT(blurred(filled<float>({2, 2, 2}, 0x1p127f), options), Each(FloatEq(0x1p127f)));
}

class GpuFloatBox : public DeviceTest {};
TWINBIT_TEST_ON(GpuFloatBox, "cuda", "vulkan");

// A GPU's first estimate of a quotient is seldom wrong, so this takes millions.
TEST_P(GpuFloatBox, DividesAsTheCpuDoes) {
  const Array<float> image = noise({1000, 1000, 4});
  const BlurOptions options{.radius = {3, 1}};
  EXPECT_EQ(hash(blur(image, options, device())), hash(blur(image, options, Device::cpu())));
}

// The definition would take minutes.
TEST_P(GpuFloatBox, SumsTheLongestWindowsAsTheCpuDoes) {
  const BlurOptions options{.radius = BlurOptions::kMaxRadius, .border = Border::replicate};
  for (const Shape& shape : {Shape{1, 33'000, 1}, Shape{9001, 1, 4}}) {
    const Array<float> image = noise(shape);
    EXPECT_EQ(hash(blur(image, options, device())), hash(blur(image, options, Device::cpu())));
  }
}

}  // namespace
}  // namespace twinbit::test
