#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Jpeg = FileTest;

std::string with_exif(std::string jpeg, const std::string& exif) {
  return jpeg.insert(2, big(2, {0xFFE1, std::ssize(exif) + 8}) + "Exif" + octets({0, 0}) + exif);
}

// One pixel of pure cyan, with its inks inverted as Photoshop stores them.
std::string cyan_jpeg(J_COLOR_SPACE stored_as, const std::vector<uint8_t>& profile = {}) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct state{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_compress(&state);
  unsigned char* data = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&state, &data, &size);
  state.image_width = state.image_height = 1;
  state.input_components = 4;
  state.in_color_space = JCS_CMYK;
  jpeg_set_defaults(&state);
  jpeg_set_colorspace(&state, stored_as);
  jpeg_set_quality(&state, 100, TRUE);
  jpeg_start_compress(&state, TRUE);
  if (!profile.empty()) jpeg_write_icc_profile(&state, profile.data(), profile.size());
  std::array<JSAMPLE, 4> inks = {0, 255, 255, 255};
  JSAMPROW row = inks.data();
  jpeg_write_scanlines(&state, &row, 1);
  jpeg_finish_compress(&state);
  jpeg_destroy_compress(&state);
  std::string content(data, data + size);
  std::free(data);
  return content;
}

TEST_F(Jpeg, CmykAndYcckBecomeRgb) {
  EXPECT_TRUE(holds(read(cyan_jpeg(JCS_CMYK)).pixels, uint8, {1, 1, 3}, {0, 255, 255}));
  // libjpeg's encoder clips pure cyan's Cr from 255.5 to 255, so this file holds 254 of cyan.
  EXPECT_TRUE(holds(read(cyan_jpeg(JCS_YCCK)).pixels, uint8, {1, 1, 3}, {1, 255, 255}));
}

TEST_F(Jpeg, CmykGoesThroughItsProfile) {
  const Image image = read(cyan_jpeg(JCS_CMYK, cyan_is_black_profile()));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1, 3}, {0, 0, 0}, 1));
  EXPECT_TRUE(image.icc_profile.empty());
  EXPECT_EQ(image.warnings, Names{});

  const Image mislabelled = read(cyan_jpeg(JCS_CMYK, rgb_profile()));
  EXPECT_TRUE(holds(mislabelled.pixels, uint8, {1, 1, 3}, {0, 255, 255}));
  EXPECT_TRUE(warns_of(mislabelled.warnings, "unusable"));
}

TEST_F(Jpeg, OrientationIsAppliedAndNotWrittenBack) {
  const std::string plain = written("a.jpg", {.pixels = noise(uint8, {2, 3})});
  const AnyArray stored = read(plain).pixels;
  const std::string tagged = with_exif(plain, exif_block(6));
  EXPECT_TRUE(same_array(read(tagged).pixels, stored.permute({1, 0}).flip(1)));
  EXPECT_TRUE(same_array(read(tagged, {.apply_orientation = false}).pixels, stored));
  EXPECT_EQ(written("a.jpg", read(tagged)).find("Exif"), std::string::npos);
  EXPECT_TRUE(same_array(read(with_exif(plain, "nonsense")).pixels, stored));
}

TEST_F(Jpeg, StrayBytesAreHarmless) {
  const std::string plain = written("a.jpg", {.pixels = noise(uint8, {9, 9, 3})});
  std::string stray = plain + "a trailer";
  stray.insert(stray.find("\xFF\xDB"), "stray");
  EXPECT_TRUE(same_array(read(stray).pixels, read(plain).pixels));
}

TEST_F(Jpeg, MissingDataBeforeTheEndMarkerIsDamage) {
  const std::string whole = written("a.jpg", {.pixels = noise(uint8, {64, 64})});
  EXPECT_TRUE(read_fails(whole.substr(0, whole.size() / 2) + "\xFF\xD9", ErrorKind::bad_file,
                         "premature end"));
}

TEST_F(Jpeg, AHeaderThatPromisesTooMuchIsRefused) {
  std::string content = written("a.jpg", {.pixels = noise(uint8, {8, 8})});
  content.replace(content.find("\xFF\xC0") + 5, 4, big(2, {60000, 60000}));
  EXPECT_TRUE(read_fails(content, ErrorKind::bad_file, "promises more"));
}

TEST_F(Jpeg, QualityTradesSizeForAccuracy) {
  const Image image{.pixels = noise(uint8, {300, 300})};
  const std::string best = written("a.jpg", image, {.quality = 100});
  EXPECT_TRUE(holds(read(best).pixels, uint8, {300, 300}, values_of(image.pixels), 2));
  EXPECT_LT(written("a.jpg", image, {.quality = 20}).size() * 3, best.size());
}

}  // namespace
}  // namespace twinbit::test
