#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using WriteImage = FileTest;

TEST_F(WriteImage, LosslessFormatsGiveBackEverySample) {
  for (const Shape& shape : {Shape{7, 5}, Shape{7, 5, 2}, Shape{7, 5, 3}, Shape{1, 1, 4}}) {
    for (const Type type : {uint8, uint16}) {
      const Image image{.pixels = noise(type, shape)};
      for (const char* name : {"a.png", "a.tif", "a.pam", "a.npy"}) {
        EXPECT_TRUE(same_array(read(written(name, image)).pixels, image.pixels)) << name;
        EXPECT_EQ(warnings, Names{});
      }
    }
  }
}

TEST_F(WriteImage, SixteenBitsStayOrAreRounded) {
  const Values samples = {0, 256, 32768, 65535};
  const Image image{.pixels = array_of(uint16, {1, 4}, samples)};
  for (const char* name : {"a.png", "a.tif", "a.pgm"}) {
    EXPECT_TRUE(holds(read(written(name, image)).pixels, uint16, {1, 4}, samples)) << name;
  }
  EXPECT_TRUE(holds(read(written("a.bmp", image)).pixels, uint8, {1, 4}, {0, 1, 128, 255}));
  EXPECT_TRUE(warns_of(warnings, "16-bit samples were rounded"));
}

TEST_F(WriteImage, AlphaIsLaidOnWhiteWhereThereIsNone) {
  const Image pair{.pixels = array_of(uint8, {1, 2, 4}, {255, 0, 0, 128, 0, 255, 0, 0})};
  EXPECT_TRUE(
      holds(read(written("a.ppm", pair)).pixels, uint8, {1, 2, 3}, {255, 127, 127, 255, 255, 255}));
  const Image deep{.pixels = array_of(uint16, {1, 2, 2}, {0, 16384, 65535, 65535})};
  EXPECT_TRUE(holds(read(written("a.pgm", deep)).pixels, uint16, {1, 2}, {49151, 65535}));
  const Image clear{.pixels = array_of(uint8, {1, 1, 4}, {0, 255, 0, 0})};
  EXPECT_TRUE(holds(read(written("a.jpg", clear)).pixels, uint8, {1, 1, 3}, {255, 255, 255}));
  EXPECT_TRUE(warns_of(warnings, "laid on white"));
}

TEST_F(WriteImage, AProfileIsKeptOnlyIfItDescribesThePixels) {
  const AnyArray rgb = noise(uint8, {4, 4, 3});
  const AnyArray gray = noise(uint8, {4, 4});
  const std::vector<uint8_t> for_rgb = rgb_profile();
  const std::vector<uint8_t> for_gray = gray_profile();
  for (const std::string_view name : {"a.jpg", "a.png", "a.tif", "a.webp"}) {
    const auto kept = [&](const AnyArray& pixels, const std::vector<uint8_t>& profile) {
      return read(written(name, {.pixels = pixels, .icc_profile = profile})).icc_profile;
    };
    EXPECT_EQ(kept(rgb, for_rgb), for_rgb) << name;
    EXPECT_TRUE(kept(gray, for_rgb).empty()) << name;
    EXPECT_TRUE(kept(rgb, for_gray).empty()) << name;
    // WebP stores gray as RGB.
    EXPECT_EQ(kept(gray, for_gray) == for_gray, name != "a.webp") << name;
  }
  written("a.bmp", {.pixels = rgb, .icc_profile = for_rgb});
  EXPECT_TRUE(warns_of(warnings, "ICC profile"));
}

TEST_F(WriteImage, TakesAnyLayoutOfOnePicture) {
  const AnyArray planar = noise(uint8, {3, 4, 5});
  const auto back = [&](const AnyView& view, Layout layout) {
    return read(written("a.png", {.pixels = view.to(Device::cpu()), .layout = layout})).pixels;
  };
  EXPECT_TRUE(same_array(back(planar, Layout::chw), planar.permute({1, 2, 0})));
  EXPECT_TRUE(same_array(back(planar.add_axis(0), Layout::nchw), planar.permute({1, 2, 0})));
  EXPECT_TRUE(same_array(back(planar.slice(0, 0, 1), Layout::dhw), planar.select(0, 0)));
}

TEST_F(WriteImage, SaysWhatToUseAndLeavesNoFile) {
  const auto write = [&](const char* name, const Image& image, const WriteOptions& options = {}) {
    return [=, this] { write_image(folder / name, image, options); };
  };
  const Image rgb{.pixels = noise(uint8, {2, 2, 3})};
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type,
                         "a.png: PNG cannot hold float32 samples; write .tif",
                         write("a.png", {.pixels = noise(float32, {2, 2})})));
  EXPECT_TRUE(
      is_refused("volume (2, 2, 3); write .nii", write("a.jpg", {rgb.pixels, Layout::dhw})));
  EXPECT_TRUE(is_refused("batch", write("a.jpg", {noise(uint8, {2, 2, 2, 3}), Layout::nhwc})));
  EXPECT_TRUE(is_refused("not 5", write("a.png", {noise(uint8, {2, 2, 5})})));
  EXPECT_TRUE(is_refused("no picture", write("a.png", {noise(uint8, {9})})));
  EXPECT_TRUE(is_refused("no pixels", write("a.png", {})));
  EXPECT_TRUE(is_refused("16383 pixels a side", write("a.webp", {noise(uint8, {1, 16384})})));
  EXPECT_TRUE(is_refused("write .ppm", write("a.pgm", rgb)));
  EXPECT_TRUE(is_refused("layout dhw", write("a.nii", rgb)));
  EXPECT_TRUE(is_refused("end it in .jpg", write("a.gif", rgb)));
  EXPECT_TRUE(is_refused("1 to 100", write("a.jpg", rgb, {.quality = 0})));
  EXPECT_EQ(folder.names(), Names{});
}

TEST_F(WriteImage, AGivenFormatOverridesTheName) {
  const Image image{.pixels = noise(uint8, {2, 2})};
  EXPECT_EQ(read(written("a.png", image, {.format = FileFormat::bmp})).format, FileFormat::bmp);
}

TEST_F(WriteImage, TheOutputMayBeTheInput) {
  const Image image{.pixels = noise(uint8, {9, 9, 3})};
  write_image(folder / "a.png", image);
  write_image(folder / "a.png", read_image(folder / "a.png"));
  EXPECT_TRUE(same_array(read_image(folder / "a.png").pixels, image.pixels));
  EXPECT_EQ(folder.names(), Names{"a.png"});
}

}  // namespace
}  // namespace twinbit::test
