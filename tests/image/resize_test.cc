#include <gmock/gmock.h>

#include <cmath>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class Resize : public DeviceTest {
 protected:
  template <class T>
  std::vector<T> resized(const Array<T>& image, int64_t width, int64_t height,
                         Filter filter) const {
    return values_of<T>(
        resize(image, {.width = width, .height = height, .filter = filter}, device()));
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Resize);

TEST_P(Resize, GivesPillowsBytes) {
  const auto bicubic =
      resized(array_of<uint8_t>({2, 2}, {0, 255, 255, 255}), 4, 3, Filter::bicubic);
  EXPECT_THAT(std::vector(bicubic.begin() + 4, bicubic.begin() + 8),
              ElementsAre(128, 154, 229, 255));
  EXPECT_THAT(resized(array_of<uint8_t>({1, 2}, {0, 255}), 4, 1, Filter::bilinear),
              ElementsAre(0, 64, 191, 255));
  EXPECT_THAT(resized(array_of<uint8_t>({1, 5}, {0, 11, 0, 0, 0}), 2, 1, Filter::bilinear),
              ElementsAre(5, 0));
  EXPECT_THAT(resized(array_of<uint8_t>({2, 2}, {0, 1, 2, 1}), 1, 1, Filter::bilinear),
              ElementsAre(2));
  EXPECT_THAT(
      resized(array_of<uint8_t>({1, 8}, {255, 0, 0, 0, 0, 0, 0, 0}), 2, 1, Filter::bilinear),
      ElementsAre(46, 0));
}

TEST_P(Resize, KeepsAFlatImageFlatWithEveryFilter) {
  const Array<uint8_t> white = filled<uint8_t>({941, 941}, 255);
  for (const std::string_view name : names_of(Filter{})) {
    const auto filter = parse_name<Filter>(name);
    EXPECT_THAT(resized(white, 10, 10, filter), Each(255)) << name;
    EXPECT_THAT(resized(filled<uint16_t>({3, 941}, 65534), 2, 7, filter), Each(65534)) << name;
    EXPECT_THAT(resized(filled<int16_t>({3, 941}, -32767), 2, 7, filter), Each(-32767)) << name;
  }
}

TEST_P(Resize, HiddenColorsDoNotBleed) {
  EXPECT_THAT(
      resized(array_of<uint8_t>({1, 2, 4}, {255, 0, 0, 255, 0, 255, 0, 0}), 1, 1, Filter::bilinear),
      ElementsAre(255, 0, 0, 128));
  EXPECT_THAT(resized(array_of<uint16_t>({1, 2, 2}, {65535, 65535, 9, 0}), 1, 1, Filter::bilinear),
              ElementsAre(65535, 32768));
  EXPECT_THAT(resized(array_of<float>({1, 2, 2}, {8, 1, 100, 0}), 1, 1, Filter::bilinear),
              ElementsAre(8, 0.5));
  const auto data = array_of<uint8_t>({1, 2, 2}, {200, 255, 100, 0});
  EXPECT_THAT(values_of<uint8_t>(resize(
                  data, {.width = 1, .filter = Filter::box, .alpha = Alpha::none}, device())),
              ElementsAre(150, 128));
}

// Every pair of a colour and an alpha goes through the multiply and the divide, and nothing else.
TEST_P(Resize, ScalesEveryColorByEveryAlphaAsPillowDoes) {
  const Array<uint8_t> image({256, 512, 2});
  std::vector<uint8_t> expected;
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int x = 0; x < 512; ++x) {
      image(alpha, x, 0) = static_cast<uint8_t>(x / 2);
      image(alpha, x, 1) = static_cast<uint8_t>(alpha);
      const int scaled = (x / 2 * alpha + 127) / 255;
      if (x % 2 == 0)
        expected.insert(expected.end(),
                        {static_cast<uint8_t>(alpha == 0 ? 0 : 255 * scaled / alpha),
                         static_cast<uint8_t>(alpha)});
    }
  }
  EXPECT_EQ(resized(image, 256, 256, Filter::box), expected);
}

TEST_P(Resize, SettlesTinyFloatsAndNaNs) {
  const auto odd = array_of<uint32_t>({1, 4}, {0x80000000, 0x1f7fffff, 0x1f800000, 0xffc01234});
  const Array<float> result = resize(
      AnyView(odd.buffer(), 0, Type::float32, odd.shape(), odd.strides()), {.scale = 1}, device());
  EXPECT_THAT(
      values_of<uint32_t>(AnyView(result.buffer(), 0, Type::uint32, odd.shape(), odd.strides())),
      ElementsAre(0, 0, 0x1f800000, 0x7fc00000));
}

TEST_P(Resize, AVolumeShrinksInAllThreeAxes) {
  const auto volume = array_of<int16_t>({2, 2, 2}, {-800, 0, 0, 0, 0, 0, 0, 1600});
  EXPECT_THAT(values_of<int16_t>(resize(
                  volume, {.scale = 0.5, .filter = Filter::box, .layout = Layout::dhw}, device())),
              ElementsAre(100));
}

TEST_P(Resize, ACropIsTheMiddleOfTheWholeResult) {
  const Array<uint8_t> image = counting<uint8_t>({50, 70, 3});
  const AnyArray whole = resize(image, {.width = 41, .height = 33}, device());
  const AnyArray cropped = resize(image, {.width = 41, .height = 33, .crop = {20, 30}}, device());
  EXPECT_EQ(hash(cropped), hash(whole.slice(0, 2, 32).slice(1, 10, 30)));
}

Size result_of(const Size& input, const ResizeOptions& options) {
  return resize_geometry(input, options).result;
}

TEST(ResizeGeometry, FollowsEachWayOfAsking) {
  EXPECT_EQ(result_of({4, 3}, {.width = 2}), (Size{2, 2}));
  EXPECT_EQ(result_of({1000, 3}, {.width = 10}), (Size{10, 1}));
  EXPECT_EQ(result_of({640, 427}, {.height = 100}), (Size{150, 100}));
  EXPECT_EQ(result_of({5, 3}, {.scale = 0.5}), (Size{3, 2}));
  EXPECT_EQ(result_of({640, 427}, {.fit = {100, 100}}), (Size{100, 67}));
  EXPECT_EQ(result_of({64, 42}, {.fit = {100, 100}}), (Size{64, 42}));
  EXPECT_EQ(result_of({640, 427}, {.short_side = 256}), (Size{383, 256}));
  EXPECT_EQ(result_of({10, 20, 30}, {.depth = 3}), (Size{1, 2, 3}));
}

TEST(ResizeGeometry, ACropRoundsHalvesToEven) {
  EXPECT_EQ(resize_geometry({11, 13}, {.scale = 1, .crop = {10, 10}}).crop_start, (Size{0, 2}));
  EXPECT_EQ(resize_geometry({15, 17}, {.scale = 1, .crop = {10, 10}}).crop_start, (Size{2, 4}));
}

TEST(ResizeGeometry, NamesEachMisuse) {
  EXPECT_TRUE(is_refused("in one way", [] { result_of({4, 4}, {}); }));
  EXPECT_TRUE(is_refused("in one way", [] { result_of({4, 4}, {.width = 2, .scale = 2}); }));
  EXPECT_TRUE(is_refused("not -2", [] { result_of({4, 4}, {.width = -2}); }));
  EXPECT_TRUE(is_refused("not nan", [] { result_of({4, 4}, {.scale = NAN}); }));
  EXPECT_TRUE(is_refused("67108864", [] { result_of({4000, 4}, {.scale = 1e6}); }));
  EXPECT_TRUE(is_refused("no volume", [] { result_of({4, 4}, {.depth = 2}); }));
  EXPECT_TRUE(is_refused("all three", [] { result_of({4, 4, 4}, {.width = 2, .height = 2}); }));
  EXPECT_TRUE(
      is_refused("crop 5x2 does not fit", [] { result_of({4, 4}, {.scale = 1, .crop = {5, 2}}); }));
}

}  // namespace
}  // namespace twinbit::test
