#include <zlib.h>

#include <bit>
#include <cstring>

#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Nifti = FileTest;
using Spacing = std::array<double, 3>;

// Where NIfTI-1's fields are.
enum Offset {
  dim_info = 39,
  dim = 40,
  datatype = 70,
  pixdim = 76,
  vox_offset = 108,
  scl_slope = 112,
  slice_code = 122,
  xyzt_units = 123,
  descrip = 148,
  qform_code = 252,
  quatern_b = 256,
  qoffset = 268,
  srow = 280,
  magic = 344,
  extender = 348
};

void put(std::string& file, size_t offset, const std::string& bytes) {
  file.replace(offset, bytes.size(), bytes);
}

Values floats_at(const std::string& file, size_t offset, size_t count) {
  std::vector<float> floats(count);
  std::memcpy(floats.data(), &file[offset], count * sizeof(float));
  return {floats.begin(), floats.end()};
}

// A scan of 4x2x1 int16 voxels, 1 x 2 x 3 mm, with an extension. Both of its matrices turn half
// round the z axis, mirror z, and put the first voxel at (10, 20, 30).
std::string scan_file(decltype(little) numbers = little) {
  const auto floats = [&](std::initializer_list<float> values) {
    std::string bytes;
    for (const float value : values) bytes += numbers(4, {std::bit_cast<uint32_t>(value)});
    return bytes;
  };
  std::string file(extender, '\0');
  put(file, 0, numbers(4, {348}));
  put(file, dim_info, octets({3 << 4}));
  put(file, dim, numbers(2, {3, 4, 2, 1, 1, 1, 1, 1}));
  put(file, datatype, numbers(2, {4, 16}));
  put(file, pixdim, floats({-1, 1, 2, 3}));
  put(file, vox_offset, floats({368, 0.5, -1024}));
  put(file, slice_code, octets({1, 2}));
  put(file, descrip, "a phantom");
  put(file, qform_code, numbers(2, {1, 2}));
  put(file, quatern_b, floats({0, 0, 1, 10, 20, 30}));
  put(file, srow, floats({-1, 0, 0, 10, 0, -2, 0, 20, 0, 0, -3, 30}));
  put(file, magic, "n+1");
  return file + octets({1, 0, 0, 0}) + numbers(4, {16, 6}) + "a remark" +
         numbers(2, {1, 2, 3, 4, 5, 6, 7, -300});
}

TEST_F(Nifti, EveryFieldSurvivesInEitherByteOrder) {
  for (const auto numbers : {little, big}) {
    const Image image = read(scan_file(numbers));
    EXPECT_TRUE(holds(image.pixels, int16, {1, 2, 4}, {1, 2, 3, 4, 5, 6, 7, -300}));
    EXPECT_EQ(image.layout, Layout::dhw);
    EXPECT_EQ(written("a.nii", image), scan_file());
    EXPECT_EQ(written("a.nii", read(written("a.nii.gz", image))), scan_file());
  }
}

TEST_F(Nifti, SpacingIsInMillimetres) {
  std::string file = scan_file();
  const auto spacing_in = [&](char unit) {
    file[xyzt_units] = unit;
    return read(file).scan.value_or(ScanHeader()).spacing_mm();
  };
  EXPECT_EQ(spacing_in(0), (Spacing{1, 2, 3}));
  EXPECT_EQ(spacing_in(1 | 8), (Spacing{1000, 2000, 3000}));
  EXPECT_EQ(spacing_in(3), (Spacing{0.001, 0.002, 0.003}));
}

TEST_F(Nifti, AResizedScanLiesInTheSamePlace) {
  Image image = read(scan_file());
  const ResizeGeometry geometry{.resized = {2, 8, 2}, .crop_start = {0, 2, 0}, .result = {2, 4, 2}};
  image.scan = image.scan.value_or(ScanHeader()).after_resize({4, 2, 1}, geometry);
  image.pixels = noise(int16, {2, 4, 2});
  const std::string file = written("a.nii", image);

  // The first voxel's centre is at the old index (0.5, 0.125, -0.25).
  EXPECT_EQ(floats_at(file, srow, 12),
            (Values{-2, 0, 0, 9.5, 0, -0.5, 0, 19.75, 0, 0, -1.5, 30.75}));
  EXPECT_EQ(floats_at(file, quatern_b, 3), (Values{0, 0, 1}));
  EXPECT_EQ(floats_at(file, qoffset, 3), (Values{9.5, 19.75, 30.75}));
  EXPECT_EQ(floats_at(file, pixdim, 4), (Values{-1, 2, 0.5, 1.5}));
  EXPECT_EQ(floats_at(file, scl_slope, 2), (Values{0.5, -1024}));
  EXPECT_EQ(file.substr(dim, 8), little(2, {3, 2, 4, 2}));
  EXPECT_EQ(file[slice_code], 0);
}

TEST_F(Nifti, AVolumeNeedsNoHeader) {
  for (const Type type :
       {uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64}) {
    const Image volume{.pixels = noise(type, {2, 3, 4}), .layout = Layout::dhw};
    const std::string file = written("a.nii", volume);
    EXPECT_TRUE(same_array(read(file).pixels, volume.pixels));
    EXPECT_EQ(floats_at(file, srow, 12), (Values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}));
  }
}

TEST_F(Nifti, ALongSideMakesVersion2WhichThenStays) {
  Image image = read(scan_file());
  image.pixels = noise(float32, {1, 2, 40000});
  Image back = read(written("a.nii.gz", image));
  EXPECT_TRUE(same_array(back.pixels, image.pixels));
  EXPECT_EQ(back.scan.value_or(ScanHeader()).spacing_mm(), (Spacing{1, 2, 3}));
  back.pixels = noise(uint8, {1, 1, 1});
  EXPECT_TRUE(written("a.nii", back).starts_with(little(4, {540}) + "n+2"));
}

TEST_F(Nifti, GzipMayHaveSeveralMembersAndIsChecked) {
  const std::string plain = scan_file();
  const auto path = folder / "members";
  for (const std::string& part : {plain.substr(0, 100), plain.substr(100)}) {
    gzFile file = gzopen(path.c_str(), "ab");
    gzwrite(file, part.data(), part.size());
    gzclose(file);
  }
  EXPECT_EQ(written("a.nii", read_image(path)), plain);

  std::string packed = written("a.nii.gz", {noise(uint8, {9, 9, 9}), Layout::dhw});
  packed[packed.size() - 8] ^= 1;
  EXPECT_TRUE(read_fails(packed, ErrorKind::bad_file, "incorrect data check"));
}

TEST_F(Nifti, WhatCannotBeReadIsNamed) {
  const auto with = [](size_t offset, const std::string& bytes) {
    std::string file = scan_file();
    put(file, offset, bytes);
    return file;
  };
  EXPECT_EQ(read(with(dim, little(2, {4}))).pixels.shape(), (Shape{1, 2, 4}));
  EXPECT_TRUE(read_fails(with(dim, little(2, {4, 2, 2, 1, 2})), ErrorKind::unsupported_file,
                         "4D series of 2 volumes"));
  EXPECT_TRUE(read_fails(with(datatype, little(2, {128})), ErrorKind::unsupported_file, "RGB24"));
  EXPECT_TRUE(read_fails(with(magic, "ni1"), ErrorKind::unsupported_file, ".hdr and .img"));
  EXPECT_TRUE(
      read_fails(with(dim, little(2, {3, 999, 999, 999})), ErrorKind::bad_file, "promises"));
  EXPECT_TRUE(read_fails(with(dim, little(2, {3, -4})), ErrorKind::bad_file, "-4 voxels"));
}

TEST_F(Nifti, OtherFormatsWarnThatScalingIsLost) {
  written("a.npy", read(scan_file()));
  EXPECT_TRUE(warns_of(warnings, "scl_slope"));
}

}  // namespace
}  // namespace twinbit::test
