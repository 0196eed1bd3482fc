#include "twinbit/tiles.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using detail::Random;

constexpr int64_t kLongestSide = int64_t{1} << 26;

template <class Enum>
Enum any_of(Random& random) {
  return static_cast<Enum>(random.between(0, std::ssize(names_of(Enum{})) - 1));
}

struct Sample {
  AnyArray image;
  Layout layout;
  int channel_axis;  ///< It may be past the last.
};

AnyArray noise(Type type, const Shape& shape, Random& random) {
  AnyArray array(type, shape);
  if (type == Type::float32) {
    for (float& value : View<float>(array).elements())
      value = static_cast<float>(random.between(-100, 1000)) / 997;
  } else {
    for (uint8_t& byte : std::span(static_cast<uint8_t*>(array.address()), array.bytes()))
      byte = static_cast<uint8_t>(random.next());
  }
  return array;
}

Sample any_sample(Random& random) {
  constexpr std::array kTypes = {Type::uint8, Type::uint16, Type::int16, Type::float32};
  const Type type = kTypes[random.between(0, 3)];
  const auto layout = any_of<Layout>(random);
  const int64_t n = random.between(1, layout == Layout::dhw ? 12 : 3);
  const int64_t h = random.between(1, 40);
  const int64_t w = random.between(1, 70);
  const int64_t c = random.between(1, 4);
  switch (layout) {
    case Layout::chw:
      return {noise(type, {c, h, w}, random), layout, 0};
    case Layout::nhwc:
      return {noise(type, {n, h, w, c}, random), layout, 3};
    case Layout::nchw:
      return {noise(type, {n, c, h, w}, random), layout, 1};
    case Layout::dhw:
      return {noise(type, {n, h, w}, random), layout, 3};
    case Layout::hwc:
      break;
  }
  return {noise(type, random.one_in(4) ? Shape{h, w} : Shape{h, w, c}, random), layout, 2};
}

Tile any_tile(const Shape& shape, int channel_axis, Random& random) {
  Tile tile{shape, shape};
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const bool is_whole = axis == channel_axis || random.one_in(5);
    tile.begin[axis] = is_whole ? 0 : random.between(0, shape[axis] - 1);
    if (!is_whole) tile.end[axis] = random.between(tile.begin[axis] + 1, shape[axis]);
  }
  return tile;
}

class Tiles : public DeviceTest {
 protected:
  // A software driver compiles a pipeline for most cases.
  uint64_t cases() const { return GetParam() == "vulkan" ? 30 : 300; }

  // Each window is a copy, so that no tile can see more than it needs.
  void expect_tiles_of(const AnyView& whole, const TiledOperation& operation, const Sample& sample,
                       Random& random) const {
    ASSERT_EQ(operation.result_type(), whole.type());
    ASSERT_EQ(operation.result_shape(), whole.shape());
    for (int trial = 0; trial < 4; ++trial) {
      const Tile tile = any_tile(whole.shape(), sample.channel_axis, random);
      const AnyArray window = crop(sample.image, operation.needs(tile)).to(Device::cpu());
      const Placement where =
          trial == 0 ? detail::in_random_ranges(device(), random.next()) : Placement(device());
      ASSERT_EQ(hash(operation.compute(window, tile, where)), hash(crop(whole, tile)))
          << to_string(tile.begin) << " to " << to_string(tile.end);
    }
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Tiles);

TEST_P(Tiles, OfGrayArePartsOfTheWhole) {
  for (uint64_t seed = 0; seed < cases() / 3; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Sample sample = any_sample(random);
    const GrayOptions options{any_of<GrayWeights>(random), sample.layout};
    expect_tiles_of(gray(sample.image, options, Device::cpu()),
                    {sample.image.type(), sample.image.shape(), options}, sample, random);
  }
}

TEST_P(Tiles, OfABlurArePartsOfTheWhole) {
  for (uint64_t seed = 0; seed < cases(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Sample sample = any_sample(random);
    BlurOptions options{
        .border = any_of<Border>(random), .layout = sample.layout, .alpha = any_of<Alpha>(random)};
    const auto reach = [&] {
      return static_cast<int>(random.between(0, random.one_in(8) ? 80 : 4));
    };
    const PerAxis<int> radius = sample.layout == Layout::dhw ? PerAxis{reach(), reach(), reach()}
                                                             : PerAxis{reach(), reach()};
    if (random.one_in(2)) {
      options.radius = radius;
      if (sample.image.type() != Type::float32) options.rounding = any_of<Rounding>(random);
    } else {
      options.sigma = {radius.x / 3.0, radius.y / 3.0, radius.z / 3.0};
      options.sigma.given = radius.given;
    }
    expect_tiles_of(blur(sample.image, options, Device::cpu()),
                    {sample.image.type(), sample.image.shape(), options}, sample, random);
  }
}

TEST_P(Tiles, OfAResizeArePartsOfTheWhole) {
  for (uint64_t seed = 0; seed < cases(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Sample sample = any_sample(random);
    const Size from = image_size(sample.image.shape(), sample.layout);
    const auto side = [&](int64_t old) {
      return old == 0 || random.one_in(4) ? old : random.between(1, 3 * old);
    };
    ResizeOptions options{.width = side(from.width),
                          .height = side(from.height),
                          .depth = side(from.depth),
                          .filter = any_of<Filter>(random),
                          .layout = sample.layout,
                          .alpha = any_of<Alpha>(random)};
    if (random.one_in(3)) {
      options.crop = {random.between(1, options.width), random.between(1, options.height),
                      random.between(0, options.depth)};
    }
    expect_tiles_of(resize(sample.image, options, Device::cpu()),
                    {sample.image.type(), sample.image.shape(), options}, sample, random);
  }
}

TEST_P(Tiles, KeepTheOrderOfPassesOfAVeryTallImage) {
  Random random(1);
  const Sample sample{noise(Type::uint8, {1500, 9, 3}, random), Layout::hwc, 2};
  const ResizeOptions options{.width = 14, .height = 400};
  expect_tiles_of(resize(sample.image, options, Device::cpu()),
                  {Type::uint8, sample.image.shape(), options}, sample, random);
}

TEST_P(Tiles, MayBeQueuedOnAStream) {
  Random random(2);
  const AnyArray image = noise(Type::uint8, {200, 300, 3}, random);
  const Tile tile{{50, 70, 0}, {150, 270, 3}};
  const Stream stream(device());
  for (const BlurOptions& options : {BlurOptions{.radius = 5}, BlurOptions{.sigma = 1.5}}) {
    const TiledOperation blurring(Type::uint8, image.shape(), options);
    const AnyArray result(Type::uint8, tile.shape(), device());
    blurring.compute(stream, crop(image, blurring.needs(tile)).to(device()), tile, result);
    stream.wait();
    EXPECT_EQ(hash(result), hash(crop(blur(image, options, Device::cpu()), tile)));
  }
}

// The whole would be 4 PB, and a table for one whole axis 800 MB.
TEST_P(Tiles, AtTheFarCornerOfTheLargestImageAreAsInASmallOne) {
  Random random(3);
  const AnyArray corner = noise(Type::uint8, {64, 64}, random);
  const Shape huge{kLongestSide, kLongestSide};
  const auto expect_alike = [&](const TiledOperation& operation, const AnyView& small) {
    const Shape end = operation.result_shape();
    const Tile tile{{end[0] - 20, end[1] - 20}, end};
    const Shape needed = operation.needs(tile).shape();
    const AnyView window = crop(corner, {{64 - needed[0], 64 - needed[1]}, {64, 64}});
    const int64_t start = small.shape()[0] - 20;
    EXPECT_EQ(hash(operation.compute(window, tile, device())),
              hash(crop(small, {{start, start}, small.shape()})));
  };
  for (const BlurOptions& options : {BlurOptions{.radius = 3}, BlurOptions{.sigma = 2.0}})
    expect_alike({Type::uint8, huge, options}, blur(corner, options));
  for (const Filter filter : {Filter::nearest, Filter::lanczos}) {
    const ResizeOptions half{.scale = 0.5, .filter = filter};
    expect_alike({Type::uint8, huge, half}, resize(corner, half));
  }
}

TEST(TiledOperation, NeedsOnlyTheHalo) {
  const Shape shape{100, 200, 3};
  const Tile tile{{0, 50, 0}, {10, 60, 3}};
  EXPECT_EQ(TiledOperation(Type::uint8, shape, BlurOptions{.radius = {2, 5}}).needs(tile),
            (Tile{{0, 48, 0}, {15, 62, 3}}));
  EXPECT_EQ(TiledOperation(Type::float32, shape, BlurOptions{.sigma = 1.0}).needs(tile),
            (Tile{{0, 46, 0}, {14, 64, 3}}));
  const ResizeOptions half{.scale = 0.5, .filter = Filter::box};
  EXPECT_EQ(TiledOperation(Type::uint8, shape, half).needs(tile),
            (Tile{{0, 100, 0}, {20, 120, 3}}));
  EXPECT_EQ(TiledOperation(Type::uint8, shape, GrayOptions{}).needs({{0, 50}, {10, 60}}), tile);
}

TEST(TiledOperation, RefusesWhatThePlainFunctionWould) {
  const auto plan = [](Type type, const Shape& shape, const auto& options) {
    return [=] { return TiledOperation(type, shape, options); };
  };
  EXPECT_TRUE(is_refused("either a radius", plan(Type::uint8, {9, 9}, BlurOptions{})));
  EXPECT_TRUE(is_refused(
      "rounding down",
      plan(Type::float32, {9, 9}, BlurOptions{.radius = 1, .rounding = Rounding::down})));
  EXPECT_TRUE(is_refused("in one way", plan(Type::uint8, {9, 9}, ResizeOptions{})));
  EXPECT_TRUE(is_refused("1 to 4 channels", plan(Type::uint8, {9, 9, 9}, GrayOptions{})));
  EXPECT_TRUE(is_refused("a side may be", plan(Type::uint8, {kLongestSide + 1, 9}, GrayOptions{})));
  EXPECT_TRUE(
      fails_with(ErrorKind::wrong_type, "not float64", plan(Type::float64, {9, 9}, GrayOptions{})));
}

TEST(TiledOperation, RefusesWrongTilesAndWindows) {
  const Array<uint8_t> image = counting<uint8_t>({20, 30, 3});
  const TiledOperation blurring(Type::uint8, image.shape(), BlurOptions{.radius = 1});
  const auto computing = [&](const AnyView& window, const Tile& tile) {
    return [=] { blurring.compute(window, tile); };
  };
  const Tile tile{{5, 5, 0}, {10, 10, 3}};
  EXPECT_TRUE(is_refused("not within the result", computing(image, {{0, 0, 0}, {21, 30, 3}})));
  EXPECT_TRUE(is_refused("not within the result", computing(image, {{9, 0, 0}, {8, 30, 3}})));
  EXPECT_TRUE(is_refused("not within the result", computing(image, {{0, 0}, {20, 30}})));
  EXPECT_TRUE(is_refused("is empty", computing(image, {{4, 0, 0}, {4, 30, 3}})));
  EXPECT_TRUE(is_refused("all 3 channels", computing(image, {{0, 0, 1}, {20, 30, 3}})));
  EXPECT_TRUE(is_refused("must be uint8 (7, 7, 3), not uint8 (20, 30, 3)", computing(image, tile)));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "not int16 (7, 7, 3)",
                         computing(counting<int16_t>({7, 7, 3}), tile)));
  EXPECT_TRUE(is_refused("overlaps", [&] {
    blurring.compute({}, crop(image, blurring.needs(tile)), tile, crop(image, tile));
  }));
  EXPECT_TRUE(is_refused("crop: the tile", [&] { crop(image, {{0, 0, 0}, {20, 31, 3}}); }));
}

}  // namespace
}  // namespace twinbit::test
