// What holds for a call to any image operation.
#include <gmock/gmock.h>

#include <atomic>
#include <cfenv>
#include <cstdlib>
#include <thread>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

class Calls : public DeviceTest {};
TWINBIT_TEST_ON(Calls, "cpu", "cuda", "vulkan");

TEST_P(Calls, TheResultIsWhereTheInputIs) {
  const Array<uint8_t> image = counting<uint8_t>({20, 30, 3});
  const AnyArray here = blur(image, {.radius = 2}, device());
  const AnyArray there = blur(image.to(device()), {.radius = 2}, Device::open("reference"));
  EXPECT_EQ(here.device(), Device::cpu());
  EXPECT_EQ(there.device(), device());
  EXPECT_EQ(hash(here), hash(there));
}

TEST_P(Calls, ABatchTakesEachSizeFromItsResult) {
  std::vector<AnyArray> images;
  std::vector<AnyArray> results;
  for (int index = 1; index <= 40; ++index) {
    images.push_back(counting<uint8_t>({7 * index, 300 - index, 3}).to(device()));
    results.emplace_back(Type::uint8, Shape{50 - index, 3 * index, 3}, device());
  }
  const Stream stream(device());
  resize(stream, images, results);
  stream.wait();
  for (size_t index = 0; index < images.size(); ++index) {
    const Size size = image_size(results[index].shape());
    EXPECT_EQ(hash(results[index]),
              hash(resize(images[index], {size.width, size.height}, Device::cpu())));
  }
}

TEST_P(Calls, OneHalfOfAnImageMayBeWrittenFromTheOther) {
  const AnyArray image = counting<uint8_t>({30, 40, 3}).to(device());
  const uint64_t expected = hash(blur(image.slice(1, 0, 20), {.radius = 3}));
  blur(device(), image.slice(1, 0, 20), image.slice(1, 20, 40), {.radius = 3});
  EXPECT_EQ(hash(image.slice(1, 20, 40)), expected);
}

TEST_P(Calls, ManyThreadsMayShareADevice) {
  const Array<uint8_t> image = counting<uint8_t>({200, 300, 3});
  std::atomic<int> wrong = 0;
  const auto work = [&] {
    for (int width = 100; width < 120; ++width) {
      const uint64_t alone =
          hash(resize(image, {.width = width}, Device::open("cpu", {.threads = 1})));
      wrong += hash(resize(image, {.width = width}, device())) != alone ? 1 : 0;
    }
  };
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) thread = std::jthread(work);
  threads.clear();
  EXPECT_EQ(wrong, 0);
}

TEST_P(Calls, TheProgramsRoundingModeChangesNothing) {
  const Array<float> image = counting<float>({90, 90});
  const auto hash_of = [&](int64_t crop) {
    const AnyArray result =
        resize(image, {.width = 37, .crop = {crop, crop}, .filter = Filter::lanczos}, device());
    return crop == 0 ? hash(result.slice(0, 1, 36).slice(1, 1, 36)) : hash(result);
  };
  // The crop has a plan of its own, so this one is made under the other mode too.
  std::fesetround(FE_UPWARD);
  const uint64_t upward = hash_of(35);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(upward, hash_of(0));
}

TEST(CallsAtExit, WorkAfterOurOwnStaticsAreGone) {
  static constexpr auto kShrink = [] {
    return values_of<uint8_t>(resize(filled<uint8_t>({9, 9}, 7), {.width = 1}))[0];
  };
  const auto program = [] {
    std::atexit([] { std::_Exit(kShrink()); });
    kShrink();
    std::exit(0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(program(), testing::ExitedWithCode(7), "");
}

TEST(ImageArguments, NameEachMisuse) {
  const Array<uint8_t> image({4, 5, 3});
  const std::vector<AnyView> two = {image, image};
  const Array<uint8_t> result({4, 5});
  EXPECT_TRUE(
      fails_with(ErrorKind::wrong_type, "not float64", [] { gray(Array<double>({4, 5})); }));
  EXPECT_TRUE(is_refused("has 60; give another layout", [] { gray(Array<uint8_t>({3, 4, 60})); }));
  EXPECT_TRUE(is_refused("nchw has 4 axes", [&] { gray(image, {.layout = Layout::nchw}); }));
  EXPECT_TRUE(is_refused("no samples", [] { gray(Array<uint8_t>({0, 4})); }));
  EXPECT_TRUE(
      is_refused("must be (4, 5), not (5, 4)", [&] { gray({}, image, Array<uint8_t>({5, 4})); }));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "must be uint8",
                         [&] { gray({}, image, Array<float>({4, 5})); }));
  EXPECT_TRUE(is_refused("overlaps an input", [&] { blur({}, image, image, {.radius = 1}); }));
  EXPECT_TRUE(is_refused("2 images but 1 results", [&] { gray({}, two, result); }));
  EXPECT_TRUE(is_refused("overlaps another output",
                         [&] { gray({}, two, std::vector<AnyView>{result, result}); }));
  EXPECT_TRUE(
      is_refused("'cubic' is not one of nearest, box", [] { parse_name<Filter>("cubic"); }));
}

}  // namespace
}  // namespace twinbit::test
