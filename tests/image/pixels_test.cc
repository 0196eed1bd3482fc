#include <gmock/gmock.h>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

using testing::ElementsAre;

class Pixels : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(Pixels);

TEST_P(Pixels, GrayWeighsEachPrimary) {
  const auto primaries =
      array_of<uint8_t>({1, 4, 3}, {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255});
  const auto by = [&](GrayWeights weights) {
    return values_of<uint8_t>(gray(primaries, {weights}, device()));
  };
  EXPECT_THAT(by(GrayWeights::bt601), ElementsAre(76, 150, 29, 255));
  EXPECT_THAT(by(GrayWeights::bt709), ElementsAre(54, 182, 18, 255));
  EXPECT_THAT(by(GrayWeights::textbook), ElementsAre(76, 153, 25, 254));
}

TEST_P(Pixels, TextbookGrayTruncatesEveryValue) {
  const Array<uint16_t> all({1, 65536, 3});
  const Array<int16_t> all_signed(all.shape());
  std::vector<uint16_t> expected;
  std::vector<int16_t> expected_signed;
  const auto textbook = [](int value) { return value * 3 / 10 + value * 6 / 10 + value / 10; };
  for (int value = 0; value < 65536; ++value) {
    std::fill_n(&all(0, value, 0), 3, value);
    std::fill_n(&all_signed(0, value, 0), 3, value - 32768);
    expected.push_back(textbook(value));
    expected_signed.push_back(textbook(value - 32768));
  }
  EXPECT_EQ(values_of<uint16_t>(gray(all, {GrayWeights::textbook}, device())), expected);
  EXPECT_EQ(values_of<int16_t>(gray(all_signed, {GrayWeights::textbook}, device())),
            expected_signed);
}

TEST_P(Pixels, GrayKeepsAlphaAndConvertDropsIt) {
  const auto pixel = array_of<uint8_t>({1, 1, 4}, {255, 0, 0, 9});
  EXPECT_THAT(values_of<uint8_t>(gray(pixel, {}, device())), ElementsAre(76, 9));
  EXPECT_THAT(values_of<uint8_t>(convert(pixel, {Mode::gray}, device())), ElementsAre(76));
  EXPECT_THAT(values_of<uint8_t>(convert(pixel, {Mode::rgb}, device())), ElementsAre(255, 0, 0));
  EXPECT_THAT(
      values_of<uint8_t>(convert(array_of<uint8_t>({1, 1, 2}, {5, 9}), {Mode::rgb}, device())),
      ElementsAre(5, 5, 5));
}

TEST_P(Pixels, NormalizePutsChannelsFirst) {
  const auto pixels = array_of<uint8_t>({1, 2, 2}, {0, 255, 255, 0});
  const AnyArray result =
      normalize(pixels, {.means = {0.5f}, .deviations = {0.5f, 0.25f}}, device());
  EXPECT_EQ(result.shape(), (Shape{2, 1, 2}));
  EXPECT_THAT(values_of<float>(result), ElementsAre(-1, 1, 2, -2));
}

TEST(PixelShapes, FollowTheLayout) {
  const auto gray_shape = [](const Shape& shape, Layout layout) {
    return gray(filled<uint8_t>(shape, 0), {.layout = layout}).shape();
  };
  EXPECT_EQ(gray_shape({5, 6, 3}, Layout::hwc), (Shape{5, 6}));
  EXPECT_EQ(gray_shape({5, 6, 1}, Layout::hwc), (Shape{5, 6, 1}));
  EXPECT_EQ(gray_shape({4, 5, 6}, Layout::chw), (Shape{2, 5, 6}));
  EXPECT_EQ(gray_shape({2, 5, 6, 3}, Layout::nhwc), (Shape{2, 5, 6, 1}));
  EXPECT_EQ(gray_shape({0, 3, 5, 6}, Layout::nchw), (Shape{0, 1, 5, 6}));
}

TEST(NormalizeOptions, NameEachMisuse) {
  const Array<uint8_t> image({4, 4});
  EXPECT_TRUE(is_refused("1 channel, but 3 means",
                         [&] { normalize(image, NormalizeOptions::imagenet()); }));
  EXPECT_TRUE(
      is_refused("cannot be 0", [&] { normalize(image, {.means = {0}, .deviations = {0}}); }));
}

}  // namespace
}  // namespace twinbit::test
