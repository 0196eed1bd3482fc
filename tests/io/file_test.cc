#include "io/file_test.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>

namespace twinbit::test {
namespace {

template <class Visit>
void with_elements(const AnyView& packed, const Visit& visit) {
  const auto try_types = [&](auto... zeros) {
    ((packed.type() == type_of<decltype(zeros)>() ? visit(View<decltype(zeros)>(packed).elements())
                                                  : void()),
     ...);
  };
  try_types(uint8_t{}, int8_t{}, uint16_t{}, int16_t{}, uint32_t{}, int32_t{}, uint64_t{},
            int64_t{}, float{}, double{});
}

std::vector<uint8_t> save_and_close(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::vector<uint8_t> bytes(size);
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  return bytes;
}

}  // namespace

AnyArray array_of(Type type, const Shape& shape, const Values& values) {
  const AnyArray array(type, shape);
  with_elements(array, [&](auto elements) {
    for (size_t index = 0; index < elements.size(); ++index) elements[index] = values.at(index);
  });
  return array;
}

AnyArray noise(Type type, const Shape& shape) {
  const AnyArray array(type, shape);
  uint64_t state = 1;
  for (uint8_t& byte : std::span(static_cast<uint8_t*>(array.address()), array.bytes())) {
    state = state * 6364136223846793005 + 1442695040888963407;
    byte = state >> 56;
  }
  return array;
}

Values values_of(const AnyView& view) {
  Values values;
  with_elements(view.to(Device::cpu()), [&](auto elements) {
    for (const auto element : elements) values.push_back(static_cast<double>(element));
  });
  return values;
}

testing::AssertionResult holds(const AnyView& view, Type type, const Shape& shape,
                               const Values& values, double tolerance) {
  const Values actual = values_of(view);
  const auto near = [&](double a, double b) { return std::abs(a - b) <= tolerance; };
  if (view.type() == type && view.shape() == shape && std::ranges::equal(actual, values, near)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it is " << name_of(view.type()) << ' '
                                     << to_string(view.shape()) << testing::PrintToString(actual);
}

testing::AssertionResult same_array(const AnyView& actual, const AnyView& expected) {
  if (actual.type() == expected.type() && actual.shape() == expected.shape() &&
      hash(actual) == hash(expected)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << name_of(actual.type()) << ' ' << to_string(actual.shape()) << " differs from "
         << name_of(expected.type()) << ' ' << to_string(expected.shape());
}

testing::AssertionResult warns_of(const Names& warnings, std::string_view words) {
  if (warnings.size() == 1 && warnings[0].find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the warnings are " << testing::PrintToString(warnings);
}

std::string octets(std::initializer_list<int> values) {
  return {values.begin(), values.end()};
}

std::string little(int size, std::initializer_list<int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) {
    for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> 8 * byte);
  }
  return bytes;
}

std::string big(int size, std::initializer_list<int64_t> values) {
  std::string bytes = little(size, values);
  for (auto at = bytes.begin(); at != bytes.end(); at += size) std::reverse(at, at + size);
  return bytes;
}

std::string exif_block(int orientation) {
  constexpr int kOrientationTag = 274;
  constexpr int kShort = 3;
  return "MM" + big(2, {42}) + big(4, {8}) + big(2, {1, kOrientationTag, kShort}) + big(4, {1}) +
         big(2, {orientation, 0}) + big(4, {0});
}

std::vector<uint8_t> rgb_profile() {
  return save_and_close(cmsCreate_sRGBProfile());
}

std::vector<uint8_t> gray_profile() {
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 2.2);
  cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
  cmsFreeToneCurve(curve);
  return save_and_close(profile);
}

std::vector<uint8_t> cyan_is_black_profile() {
  // The Lab colour at each corner of the inks' hypercube. Cyan is the slowest axis.
  std::vector<cmsUInt16Number> corners;
  for (int corner = 0; corner < 16; ++corner) {
    const cmsUInt16Number lightness = corner < 8 ? 0xFF00 : 0;
    corners.insert(corners.end(), {lightness, 0x8000, 0x8000});
  }
  cmsPipeline* table = cmsPipelineAlloc(nullptr, 4, 3);
  cmsPipelineInsertStage(table, cmsAT_END,
                         cmsStageAllocCLut16bit(nullptr, 2, 4, 3, corners.data()));
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  cmsWriteTag(profile, cmsSigAToB0Tag, table);
  cmsPipelineFree(table);
  return save_and_close(profile);
}

void FileTest::SetUp() {
  testing::internal::CaptureStderr();
}

void FileTest::TearDown() {
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

Image FileTest::read(std::string_view content, const ReadOptions& options) const {
  return read_image(folder.put("input", content), options);
}

std::string FileTest::written(std::string_view name, const Image& image,
                              const WriteOptions& options) {
  warnings = write_image(folder / name, image, options);
  std::string content = content_of(folder / name);
  remove(folder / name);
  return content;
}

testing::AssertionResult FileTest::read_fails(std::string_view content, ErrorKind kind,
                                              std::string_view words) const {
  const auto names_file = fails_with(kind, (folder / "input").string(), [&] { read(content); });
  return names_file ? fails_with(kind, words, [&] { read(content); }) : names_file;
}

}  // namespace twinbit::test
