#include <zlib.h>

#include "io/file_test.h"
#include "support/shared_data.h"

namespace twinbit::test {
namespace {

using enum Type;
using RealFiles = SharedDataTest;

std::filesystem::path sample(const std::string& name) {
  return shared_data("images/" + name);
}

uint32_t checksum(const AnyArray& array) {
  return crc32(0, static_cast<const Bytef*>(array.address()), array.bytes());
}

struct Pinned {
  const char* name;
  Shape shape;
  uint32_t checksum;
};

// CRC-32 of the pixels as Pillow decodes them; of OpenCV's for 16 bits, and nibabel's for the scan.
TEST_F(RealFiles, DecodeAsOtherLibrariesDo) {
  const std::vector<Pinned> files = {
      {"photos/flower.jpg", {1512, 2268, 3}, 0x6E1CF58C},
      {"photos/rocket.jpg", {427, 640, 3}, 0x49CF24AB},
      {"photos/coffee.png", {400, 600, 3}, 0xACF41373},
      {"photos/chelsea.png", {300, 451, 3}, 0x0F829D59},
      {"exif/Landscape_1.jpg", {1200, 1800, 3}, 0x7DCA04FA},
      {"exif/Landscape_6.jpg", {1200, 1800, 3}, 0xD64A79E0},
      {"formats/flower_progressive.jpg", {1512, 2268, 3}, 0x6E1CF58C},
      {"formats/flower_gray.jpg", {1512, 2268}, 0x901635A4},
      {"formats/flower_cmyk.jpg", {532, 510, 3}, 0x5C7A48DA},
      {"formats/photo_alpha.png", {500, 500, 4}, 0xA15FDCF4},
      {"formats/photo_alpha_lossless.webp", {500, 500, 4}, 0xA15FDCF4},
      {"formats/coffee_lossy.webp", {400, 600, 3}, 0x0E065B73},
      {"formats/chelsea_24bit.bmp", {300, 451, 3}, 0x0F829D59},
      {"formats/chelsea_8bit.bmp", {300, 451, 3}, 0xF98388AA},
      {"formats/photo_16bit.png", {64, 64, 3}, 0x795D312F},
      {"formats/photo_16bit.tif", {64, 64, 3}, 0x795D312F},
      {"volume/mni152_t1_small.nii.gz", {56, 67, 57}, 0x39B8F3B6},
      {"pngsuite/basn0g01.png", {32, 32}, 0x7238C005},
      {"pngsuite/basn0g02.png", {32, 32}, 0x74C9BBB5},
      {"pngsuite/basn0g04.png", {32, 32}, 0x03735DE8},
      {"pngsuite/basn3p02.png", {32, 32, 3}, 0x279A463A},
      {"pngsuite/basn4a08.png", {32, 32, 2}, 0xB076606C},
      {"pngsuite/tbbn3p08.png", {32, 32, 4}, 0x9D56CD67},
      {"pngsuite/tbrn2c08.png", {32, 32, 4}, 0x0370EF89},
      {"pngsuite/basn6a08.png", {32, 32, 4}, 0xA74DF32C},
  };
  for (const Pinned& file : files) {
    const Image image = read_image(sample(file.name));
    EXPECT_EQ(image.pixels.shape(), file.shape) << file.name;
    EXPECT_EQ(checksum(image.pixels), file.checksum) << file.name;
    EXPECT_EQ(image.warnings, Names{}) << file.name;
  }
}

TEST_F(RealFiles, PngSuiteReadsButForItsBrokenFiles) {
  int good = 0;
  int broken = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sample("pngsuite"))) {
    std::string name = entry.path().filename();
    if (!name.ends_with(".png")) continue;
    if (name[0] == 'x') {
      EXPECT_TRUE(
          fails_with(ErrorKind::bad_file, name + ": damaged PNG", [&] { read_image(entry); }));
      ++broken;
      continue;
    }
    const Image image = read_image(entry);
    ++good;
    // The fourth letter marks an interlaced file, and these have a plain twin.
    if (name[3] == 'i' && (name.starts_with("bas") || name[0] == 's')) {
      name[3] = 'n';
      EXPECT_TRUE(same_array(image.pixels, read_image(sample("pngsuite/" + name)).pixels)) << name;
    }
  }
  EXPECT_EQ(good, 162);
  EXPECT_EQ(broken, 14);
}

TEST_F(RealFiles, AllEightOrientationsComeOutUpright) {
  const Values upright = values_of(read_image(sample("exif_small/upright.png")).pixels);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image image =
        read_image(sample("exif_small/orientation_" + std::to_string(orientation) + ".jpg"));
    // The tolerance is for JPEG's loss.
    EXPECT_TRUE(holds(image.pixels, uint8, {64, 96, 3}, upright, 20)) << orientation;
  }
}

TEST_F(RealFiles, ProfilesAreKeptButNotInGray) {
  const TempFolder folder;
  for (const char* source : {"photos/rocket.jpg", "photos/chelsea.png"}) {
    Image image = read_image(sample(source));
    ASSERT_GE(image.icc_profile.size(), 560);
    image.pixels = image.pixels.slice(0, 0, 8).to(Device::cpu());
    Image gray = image;
    gray.pixels = image.pixels.select(2, 1).to(Device::cpu());
    for (const char* name : {"a.jpg", "a.png", "a.webp", "a.tif"}) {
      write_image(folder / name, image);
      EXPECT_EQ(read_image(folder / name).icc_profile, image.icc_profile) << name;
      write_image(folder / name, gray);
      EXPECT_TRUE(read_image(folder / name).icc_profile.empty()) << name;
    }
  }
}

TEST_F(RealFiles, HalfAFileIsAnError) {
  const TempFolder folder;
  for (const char* name :
       {"photos/rocket.jpg", "formats/flower_progressive.jpg", "photos/coffee.png",
        "formats/coffee_lossy.webp", "formats/photo_16bit.tif", "formats/chelsea_8bit.bmp",
        "volume/mni152_t1_small.nii.gz"}) {
    const std::string whole = content_of(sample(name));
    const auto half = folder.put("half", whole.substr(0, whole.size() / 2));
    EXPECT_TRUE(fails_with(ErrorKind::bad_file, "truncated", [&] { read_image(half); })) << name;
  }
}

}  // namespace
}  // namespace twinbit::test
