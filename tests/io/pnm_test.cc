#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Pnm = FileTest;

TEST_F(Pnm, BitmapsHaveOneForBlack) {
  const Values expected = {0, 255, 0, 255, 0, 255};
  EXPECT_TRUE(holds(read("P1\n3 2\n101\n0 1 0").pixels, uint8, {2, 3}, expected));
  EXPECT_TRUE(holds(read("P4\n3 2\n\xA0\x40").pixels, uint8, {2, 3}, expected));
}

TEST_F(Pnm, CommentsMayBeAnywhereInText) {
  EXPECT_TRUE(holds(read("P2 # a\r\n2# b\n1\n255\n7 # c\n8").pixels, uint8, {1, 2}, {7, 8}));
  EXPECT_TRUE(holds(read("P3\n#\n1 1 65535 1 2 300\n").pixels, uint16, {1, 1, 3}, {1, 2, 300}));
}

TEST_F(Pnm, BinarySamplesMayLookLikeSpaceOrComment) {
  EXPECT_TRUE(holds(read("P6 1 1 255\n\n# ").pixels, uint8, {1, 1, 3}, {10, 35, 32}));
}

TEST_F(Pnm, AnyMaximumIsStretchedToFullScale) {
  EXPECT_TRUE(holds(read("P2 4 1 10 0 1 3 10").pixels, uint8, {1, 4}, {0, 26, 76, 255}));
  EXPECT_TRUE(holds(read("P5 2 1 1023\n" + big(2, {1, 1023})).pixels, uint16, {1, 2}, {64, 65535}));
}

TEST_F(Pnm, PamHasAlpha) {
  const std::string header =
      "P7\n# a\nHEIGHT 1\nWIDTH 1\nDEPTH 2\nMAXVAL 1\nTUPLTYPE BLACKANDWHITE_ALPHA\nENDHDR\n";
  EXPECT_TRUE(holds(read(header + octets({1, 0})).pixels, uint8, {1, 1, 2}, {255, 0}));
}

TEST_F(Pnm, TheEndingPicksTheVariant) {
  const Image gray{.pixels = array_of(uint8, {1, 1}, {'a'})};
  EXPECT_EQ(written("a.pgm", gray), "P5\n1 1\n255\na");
  EXPECT_EQ(written("a.pnm", gray), "P5\n1 1\n255\na");
  EXPECT_EQ(written("a.PPM", gray), "P6\n1 1\n255\naaa");
  EXPECT_EQ(written("a.pam", gray),
            "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nTUPLTYPE GRAYSCALE\nENDHDR\na");
  EXPECT_EQ(written("a.pnm", {array_of(uint16, {1, 1}, {0x6162})}), "P5\n1 1\n65535\nab");
}

TEST_F(Pnm, DamageIsNamed) {
  EXPECT_TRUE(read_fails("P5 1 1 9\na", ErrorKind::bad_file, "97, above the stated maximum 9"));
  EXPECT_TRUE(read_fails("P2 1 1 255 256", ErrorKind::bad_file, "above the stated maximum"));
  EXPECT_TRUE(read_fails("P2 2 1 255 1   ", ErrorKind::bad_file, "truncated"));
  EXPECT_TRUE(read_fails("P5 1 1 0\na", ErrorKind::bad_file, "not 1 to 65535"));
  EXPECT_TRUE(read_fails("P5 1 99999999999999999999 255\n", ErrorKind::bad_file, "number"));
  EXPECT_TRUE(read_fails("P5 46341 46341 255\na", ErrorKind::bad_file, "promises more"));
}

}  // namespace
}  // namespace twinbit::test
