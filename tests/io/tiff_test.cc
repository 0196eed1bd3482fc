#include <tiffio.h>

#include <functional>

#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;

struct Page {
  int width = 0;
  int height = 1;
  int samples = 1;
  int bits = 8;
  int model = PHOTOMETRIC_MINISBLACK;
  std::function<void(TIFF*)> set_more = [](TIFF*) {};
  const char* mode = "w";
};

class Tiff : public FileTest {
 protected:
  /// A file of one page, from the bytes of its strips or tiles.
  std::string file_of(const Page& page, Names blocks) const {
    const auto path = folder / "made.tif";
    TIFF* tiff = TIFFOpen(path.c_str(), page.mode);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, page.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, page.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, page.samples);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, page.bits);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page.model);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    page.set_more(tiff);
    const auto write = TIFFIsTiled(tiff) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    for (size_t index = 0; index < blocks.size(); ++index) {
      write(tiff, index, blocks[index].data(), std::ssize(blocks[index]));
    }
    TIFFClose(tiff);
    return content_of(path);
  }

  AnyArray pixels_of(const Page& page, const std::string& strip) const {
    return read(file_of(page, {strip})).pixels;
  }
};

template <class... Arguments>
auto setting(uint32_t tag, Arguments... arguments) {
  return [=](TIFF* tiff) { TIFFSetField(tiff, tag, arguments...); };
}

auto extra_sample(uint16_t kind) {
  return [=](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind); };
}

std::string bytes_in(const AnyView& view) {
  const AnyArray packed = view.to(Device::cpu());
  return {static_cast<const char*>(packed.address()), static_cast<size_t>(packed.bytes())};
}

TEST_F(Tiff, EveryTypeComesBackOverSeveralStrips) {
  for (const Type type : {int8, int16, uint32, int32, uint64, int64, float32, float64}) {
    const Image image{.pixels = noise(type, {150, 101, 3})};
    EXPECT_TRUE(same_array(read(written("a.tif", image)).pixels, image.pixels));
  }
}

TEST_F(Tiff, BigEndianPlanarTilesThatOverhang) {
  const AnyArray planes = noise(uint16, {3, 32, 32});
  Names tiles;
  for (int tile = 0; tile < 12; ++tile) {
    const int top = tile / 2 % 2 * 16;
    const int left = tile % 2 * 16;
    tiles.push_back(
        bytes_in(planes.select(0, tile / 4).slice(0, top, top + 16).slice(1, left, left + 16)));
  }
  const auto set_tiles = [](TIFF* tiff) {
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE);
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  };
  const Image image = read(file_of({21, 19, 3, 16, PHOTOMETRIC_RGB, set_tiles, "wb8"}, tiles));
  EXPECT_TRUE(same_array(image.pixels, planes.slice(1, 0, 19).slice(2, 0, 21).permute({1, 2, 0})));
}

TEST_F(Tiff, OddDepthsScaleAndMinIsWhiteInverts) {
  const Page fax{.width = 3, .height = 2, .bits = 1, .model = PHOTOMETRIC_MINISWHITE};
  EXPECT_TRUE(holds(pixels_of(fax, "\xA0\x40"), uint8, {2, 3}, {0, 255, 0, 255, 0, 255}));
  EXPECT_TRUE(holds(pixels_of({.width = 2, .bits = 4}, "\x1F"), uint8, {1, 2}, {17, 255}));
  EXPECT_TRUE(
      holds(pixels_of({.width = 2, .bits = 12}, "\x11\x1F\xFF"), uint16, {1, 2}, {0x1111, 0xFFFF}));
}

TEST_F(Tiff, APaletteBecomesRgb) {
  const std::array<uint16_t, 6> map = {0xFFFF, 0x0100, 0, 0x0202, 0, 0x0300};
  const Page page{
      2, 1, 1, 1, PHOTOMETRIC_PALETTE, setting(TIFFTAG_COLORMAP, map.data(), &map[2], &map[4])};
  EXPECT_TRUE(holds(pixels_of(page, "\x40"), uint8, {1, 2, 3}, {255, 0, 0, 1, 2, 3}));
}

TEST_F(Tiff, AFourthSampleIsWhatTheFileSays) {
  const std::string pixel = octets({100, 50, 0, 128});
  Page page{1, 1, 4, 8, PHOTOMETRIC_RGB};
  EXPECT_TRUE(holds(pixels_of(page, pixel), uint8, {1, 1, 4}, {100, 50, 0, 128}));
  page.set_more = extra_sample(EXTRASAMPLE_ASSOCALPHA);
  EXPECT_TRUE(holds(pixels_of(page, pixel), uint8, {1, 1, 4}, {199, 99, 0, 128}));
  page.set_more = extra_sample(EXTRASAMPLE_UNSPECIFIED);
  const Image image = read(file_of(page, {pixel}));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1, 3}, {100, 50, 0}));
  EXPECT_TRUE(warns_of(image.warnings, "first 3 of the TIFF's 4 channels"));
}

TEST_F(Tiff, CmykBecomesRgb) {
  Page page{2, 1, 4, 8, PHOTOMETRIC_SEPARATED};
  EXPECT_TRUE(holds(pixels_of(page, octets({255, 0, 0, 0, 0, 128, 0, 55})), uint8, {1, 2, 3},
                    {0, 255, 255, 200, 100, 200}));

  const std::vector<uint8_t> profile = cyan_is_black_profile();
  page = {2, 1, 5, 16, PHOTOMETRIC_SEPARATED, [&](TIFF* tiff) {
            extra_sample(EXTRASAMPLE_UNASSALPHA)(tiff);
            TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<uint32_t>(profile.size()),
                         profile.data());
          }};
  EXPECT_TRUE(holds(pixels_of(page, little(2, {65535, 0, 0, 0, 1000, 0, 0, 0, 0, 2000})), uint16,
                    {1, 2, 4}, {0, 0, 0, 1000, 65535, 65535, 65535, 2000}, 16));
}

TEST_F(Tiff, YcbcrBecomesRgb) {
  const Page subsampled{2, 2, 3, 8, PHOTOMETRIC_YCBCR};
  EXPECT_TRUE(holds(pixels_of(subsampled, octets({10, 20, 30, 40, 128, 128})).select(2, 1), uint8,
                    {2, 2}, {10, 20, 30, 40}));

  const Page jpeg{1, 1, 3, 8, PHOTOMETRIC_YCBCR, [](TIFF* tiff) {
                    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_JPEG);
                    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
                  }};
  EXPECT_TRUE(holds(pixels_of(jpeg, octets({200, 100, 50})), uint8, {1, 1, 3}, {200, 100, 50}, 2));
}

TEST_F(Tiff, OrientationIsApplied) {
  const Page page{.width = 3, .height = 2, .set_more = setting(TIFFTAG_ORIENTATION, 6)};
  EXPECT_TRUE(holds(pixels_of(page, "\1\2\3\4\5\6"), uint8, {3, 2}, {4, 1, 5, 2, 6, 3}));
}

TEST_F(Tiff, LaterPagesGiveAWarning) {
  file_of({.width = 1}, {"\1"});
  const Image image = read(file_of({.width = 1, .mode = "a"}, {"\2"}));
  EXPECT_TRUE(holds(image.pixels, uint8, {1, 1}, {1}));
  EXPECT_TRUE(warns_of(image.warnings, "first page"));
}

TEST_F(Tiff, WhatCannotBeReadIsNamed) {
  const Page half{
      .width = 1, .bits = 16, .set_more = setting(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP)};
  EXPECT_TRUE(read_fails(file_of(half, {"ab"}), ErrorKind::unsupported_file, "16-bit float"));
  const Page raw{.width = 1, .set_more = setting(TIFFTAG_DNGVERSION, "\1\4\0\0")};
  EXPECT_TRUE(read_fails(file_of(raw, {"a"}), ErrorKind::unsupported_file, "camera raw"));
  const Page vast{
      40000, 40000, 1, 8, PHOTOMETRIC_MINISBLACK, setting(TIFFTAG_COMPRESSION, COMPRESSION_LZW)};
  EXPECT_TRUE(read_fails(file_of(vast, {"a"}), ErrorKind::bad_file, "promises more"));
}

}  // namespace
}  // namespace twinbit::test
