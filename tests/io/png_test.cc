#include <zlib.h>

#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Png = FileTest;

enum ColorType { gray = 0, palette = 3 };

std::string chunk(const std::string& name, const std::string& data) {
  const std::string body = name + data;
  const auto checksum = crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return big(4, {std::ssize(data)}) + body + big(4, {static_cast<int64_t>(checksum)});
}

// Each of `rows` begins with its filter, 0.
std::string png_file(int64_t width, int64_t height, int bits, ColorType type,
                     const std::string& rows, const std::string& chunks = "") {
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(rows.data()), rows.size());
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR", big(4, {width, height}) + octets({bits, type, 0, 0, 0})) + chunks +
         chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

std::string one_to_six(const std::string& chunks) {
  return png_file(3, 2, 8, gray, octets({0, 1, 2, 3, 0, 4, 5, 6}), chunks);
}

TEST_F(Png, EachOrientationIsApplied) {
  const std::array<Values, 8> upright = {{{1, 2, 3, 4, 5, 6},
                                          {3, 2, 1, 6, 5, 4},
                                          {6, 5, 4, 3, 2, 1},
                                          {4, 5, 6, 1, 2, 3},
                                          {1, 4, 2, 5, 3, 6},
                                          {4, 1, 5, 2, 6, 3},
                                          {6, 3, 5, 2, 4, 1},
                                          {3, 6, 2, 5, 1, 4}}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image image = read(one_to_six(chunk("eXIf", exif_block(orientation))));
    const Shape shape = orientation < 5 ? Shape{2, 3} : Shape{3, 2};
    EXPECT_TRUE(holds(image.pixels, uint8, shape, upright[orientation - 1])) << orientation;
    EXPECT_TRUE(same_array(read(written("a.png", image)).pixels, image.pixels)) << orientation;
  }
}

TEST_F(Png, APaletteWithTransparencyBecomesRgba) {
  const std::string colors = chunk("PLTE", octets({255, 0, 0, 0, 255, 0}));
  const auto pixels = [&](const std::string& chunks) {
    return read(png_file(2, 1, 1, palette, octets({0, 0b0100'0000}), chunks)).pixels;
  };
  EXPECT_TRUE(holds(pixels(colors), uint8, {1, 2, 3}, {255, 0, 0, 0, 255, 0}));
  EXPECT_TRUE(holds(pixels(colors + chunk("tRNS", octets({255, 0}))), uint8, {1, 2, 4},
                    {255, 0, 0, 255, 0, 255, 0, 0}));
}

TEST_F(Png, LowDepthsScaleAndSixteenBitsStay) {
  const std::string two_bits =
      png_file(4, 1, 2, gray, octets({0, 0b00'01'10'11}), chunk("tRNS", big(2, {1})));
  EXPECT_TRUE(holds(read(two_bits).pixels, uint8, {1, 4, 2}, {0, 255, 85, 0, 170, 255, 255, 255}));
  const std::string deep = png_file(4, 1, 16, gray, octets({0}) + big(2, {0, 256, 32768, 65535}));
  EXPECT_TRUE(holds(read(deep).pixels, uint16, {1, 4}, {0, 256, 32768, 65535}));
}

TEST_F(Png, BadAncillaryChunksAreHarmless) {
  std::string bad_checksum = chunk("pHYs", "123456789");
  bad_checksum.back() ^= 1;
  const Image image = read(one_to_six(bad_checksum + chunk("iCCP", "none") + chunk("eXIf", "?")));
  EXPECT_TRUE(holds(image.pixels, uint8, {2, 3}, {1, 2, 3, 4, 5, 6}));
}

TEST_F(Png, AnAnimationGivesAWarning) {
  EXPECT_TRUE(warns_of(read(one_to_six(chunk("acTL", big(4, {2, 0})))).warnings, "first frame"));
}

TEST_F(Png, ABrokenProfileIsLeftOutWithAWarning) {
  Image image{.pixels = noise(uint8, {2, 2, 3}), .icc_profile = rgb_profile()};
  image.icc_profile.resize(200);
  EXPECT_TRUE(same_array(read(written("a.png", image)).pixels, image.pixels));
  EXPECT_TRUE(warns_of(warnings, "ICC profile"));
}

TEST_F(Png, SizesAreCheckedBeforeDecoding) {
  EXPECT_TRUE(read_fails(png_file(46341, 46341, 8, gray, "x"), ErrorKind::bad_file, "promises"));
  EXPECT_TRUE(read_fails(png_file(70000, 70000, 8, gray, "x"), ErrorKind::bad_file, "limit"));
  const Image wide{
      .pixels = array_of(uint8, {1, 1}, {7}).reshape({1}).add_axis(1, 1 << 21).to(Device::cpu())};
  EXPECT_TRUE(same_array(read(written("a.png", wide)).pixels, wide.pixels));
}

}  // namespace
}  // namespace twinbit::test
