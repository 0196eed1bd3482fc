#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Bmp = FileTest;

enum Compression { none, rle8, rle4, bit_fields, jpeg };

// `more` is the rest of a longer header, and `tables` the masks or palette after it.
std::string bmp_file(int width, int height, int bits, Compression compression,
                     const std::string& tables, const std::string& pixels,
                     const std::string& more = "") {
  const int64_t header_bytes = 40 + std::ssize(more);
  return "BM" + little(4, {0, 0, 14 + header_bytes + std::ssize(tables)}) +
         little(4, {header_bytes, width, height}) + little(2, {1, bits}) +
         little(4, {compression, 0, 0, 0, 0, 0}) + more + tables + pixels;
}

// Entry i has red i.
std::string reds(int count) {
  std::string palette;
  for (int red = 0; red < count; ++red) palette += little(4, {red << 16});
  return palette;
}

TEST_F(Bmp, RowsArePaddedAndGoEitherWay) {
  const std::string rows = octets({3, 2, 1, 0, 6, 5, 4, 0});
  EXPECT_TRUE(
      holds(read(bmp_file(1, 2, 24, none, "", rows)).pixels, uint8, {2, 1, 3}, {4, 5, 6, 1, 2, 3}));
  EXPECT_TRUE(holds(read(bmp_file(1, -2, 24, none, "", rows)).pixels, uint8, {2, 1, 3},
                    {1, 2, 3, 4, 5, 6}));
}

TEST_F(Bmp, PalettesOfEachDepth) {
  const auto red_of = [&](int bits, int64_t row) {
    return values_of(
        read(bmp_file(3, 1, bits, none, reds(2 * bits), big(4, {row}))).pixels.select(2, 0));
  };
  EXPECT_EQ(red_of(1, 0xA0000000), (Values{1, 0, 1}));
  EXPECT_EQ(red_of(4, 0x71200000), (Values{7, 1, 2}));
  EXPECT_EQ(red_of(8, 0x0F01FF00), (Values{15, 1, 0}));
}

TEST_F(Bmp, TheOldestHeaderHasThreeBytesAColour) {
  const std::string content = "BM" + little(4, {0, 0, 32, 12}) + little(2, {2, 1, 1, 1}) +
                              octets({3, 2, 1, 6, 5, 4}) + big(4, {0x80000000});
  EXPECT_TRUE(holds(read(content).pixels, uint8, {1, 2, 3}, {4, 5, 6, 1, 2, 3}));
}

TEST_F(Bmp, RunsLiteralsAndSkips) {
  const std::string eight = octets({2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 0, 1, 9, 0, 1});
  EXPECT_TRUE(holds(read(bmp_file(5, 2, 8, rle8, reds(10), eight)).pixels.select(2, 0), uint8,
                    {2, 5}, {0, 0, 0, 9, 0, 7, 7, 1, 2, 3}));
  const std::string four = octets({3, 0x12, 0, 3, 0x34, 0x50, 200, 0x66, 0, 1});
  EXPECT_TRUE(holds(read(bmp_file(7, 1, 4, rle4, reds(10), four)).pixels.select(2, 0), uint8,
                    {1, 7}, {1, 2, 1, 3, 4, 5, 6}));
  EXPECT_TRUE(read_fails(bmp_file(5, 2, 8, rle8, reds(10), eight.substr(0, 9)), ErrorKind::bad_file,
                         "truncated"));
}

TEST_F(Bmp, BitFields) {
  const auto pixel = [&](int bits, Compression compression, const std::string& masks,
                         int64_t value) {
    return values_of(read(bmp_file(1, 1, bits, compression, masks, little(4, {value}))).pixels);
  };
  EXPECT_EQ(pixel(16, none, "", 0b0'11111'00000'10000), (Values{255, 0, 131}));
  EXPECT_EQ(pixel(16, bit_fields, little(4, {0xF800, 0x7E0, 0x1F}), 0x7E0), (Values{0, 255, 0}));
  EXPECT_EQ(pixel(32, none, "", 0x00010203), (Values{1, 2, 3}));
  EXPECT_EQ(pixel(32, bit_fields, little(4, {0xFF, 0xFF00, 0xFF000000}), 0x01020304),
            (Values{4, 3, 1}));
}

TEST_F(Bmp, AV5HeaderHasAlphaAndAProfile) {
  const std::string more = little(4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}) + "DEBM" +
                           std::string(52, '\0') + little(4, {128, 2, 0});
  const Image image = read(bmp_file(1, 1, 32, bit_fields, "", "\3\2\1\4\5\6", more));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1, 4}, {1, 2, 3, 4}));
  EXPECT_EQ(image.icc_profile, (std::vector<uint8_t>{5, 6}));
}

TEST_F(Bmp, GrayRgbAndRgbaComeBack) {
  for (const Shape& shape : {Shape{3, 5}, Shape{3, 5, 3}, Shape{3, 5, 4}}) {
    const Image image{.pixels = noise(uint8, shape)};
    EXPECT_TRUE(same_array(read(written("a.bmp", image)).pixels, image.pixels));
  }
  const Image gray_alpha{.pixels = array_of(uint8, {1, 1, 2}, {9, 100})};
  EXPECT_TRUE(holds(read(written("a.bmp", gray_alpha)).pixels, uint8, {1, 1, 4}, {9, 9, 9, 100}));
}

TEST_F(Bmp, BadHeadersAreRefused) {
  EXPECT_TRUE(read_fails(bmp_file(-1, 1, 24, none, "", "abcd"), ErrorKind::bad_file, "-1x1"));
  EXPECT_TRUE(
      read_fails(bmp_file(1, INT32_MIN, 24, none, "", "abcd"), ErrorKind::bad_file, "limit"));
  EXPECT_TRUE(read_fails(bmp_file(50000, 50000, 8, rle8, reds(1), octets({0, 1})),
                         ErrorKind::bad_file, "promises"));
  EXPECT_TRUE(read_fails(bmp_file(1, 1, 0, jpeg, "", "abcd"), ErrorKind::unsupported_file,
                         "compression 4"));
}

}  // namespace
}  // namespace twinbit::test
