#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Webp = FileTest;

constexpr WriteOptions kLossless = {.quality = 100};
constexpr size_t kRiffHeaderBytes = 12;

std::string chunk(const std::string& name, const std::string& data) {
  return name + little(4, {std::ssize(data)}) + data + std::string(data.size() % 2, '\0');
}

std::string extended_file(int flags, int width, int height, const std::string& chunks) {
  return chunk(
      "RIFF",
      "WEBP" + chunk("VP8X", little(4, {flags}) + little(3, {width - 1, height - 1})) + chunks);
}

TEST_F(Webp, Quality100IsLosslessEvenUnderTransparentPixels) {
  for (const AnyArray& pixels : {noise(uint8, {9, 7, 3}), noise(uint8, {40, 40, 4}),
                                 array_of(uint8, {1, 2, 4}, {255, 0, 0, 255, 0, 255, 0, 0})}) {
    EXPECT_TRUE(same_array(read(written("a.webp", {pixels}, kLossless)).pixels, pixels));
  }
}

TEST_F(Webp, LossyKeepsColoursCloseAndAlphaExact) {
  const Image image = read(written("a.webp", {array_of(uint8, {1, 1, 4}, {200, 100, 50, 77})}));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1, 4}, {200, 100, 50, 77}, 3));
  EXPECT_EQ(values_of(image.pixels)[3], 77);
}

TEST_F(Webp, GrayIsStoredAsRgb) {
  const Image image{.pixels = array_of(uint8, {1, 1, 2}, {9, 100})};
  EXPECT_TRUE(
      holds(read(written("a.webp", image, kLossless)).pixels, uint8, {1, 1, 4}, {9, 9, 9, 100}));
}

TEST_F(Webp, OrientationIsApplied) {
  constexpr int kHasExif = 8;
  const Image stored{.pixels = array_of(uint8, {2, 3}, {1, 2, 3, 4, 5, 6})};
  const std::string pixels = written("a.webp", stored, kLossless).substr(kRiffHeaderBytes);
  const Image image = read(extended_file(kHasExif, 3, 2, pixels + chunk("EXIF", exif_block(6))));
  EXPECT_TRUE(holds(image.pixels.select(2, 0), uint8, {3, 2}, {4, 1, 5, 2, 6, 3}));
}

TEST_F(Webp, AnAnimationGivesItsFirstFrame) {
  constexpr int kIsAnimated = 2;
  std::string chunks = chunk("ANIM", std::string(6, '\0'));
  for (const double gray : {10, 20}) {
    const std::string frame = written("a.webp", {array_of(uint8, {1, 1}, {gray})}, kLossless);
    chunks += chunk("ANMF", std::string(16, '\0') + frame.substr(kRiffHeaderBytes));
  }
  const Image image = read(extended_file(kIsAnimated, 1, 1, chunks));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1, 3}, {10, 10, 10}));
  EXPECT_TRUE(warns_of(image.warnings, "first frame"));
  EXPECT_TRUE(
      read_fails(extended_file(kIsAnimated, 50000, 50000, chunks), ErrorKind::bad_file, "limit"));
}

}  // namespace
}  // namespace twinbit::test
