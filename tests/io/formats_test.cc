#include <thread>

#include "io/file_test.h"

namespace twinbit::test {
namespace {

using enum Type;
using Formats = FileTest;

constexpr std::array kNames = {"a.jpg", "a.png", "a.webp", "a.tif", "a.bmp",
                               "a.pnm", "a.pam", "a.npy",  "a.nii", "a.nii.gz"};

TEST_F(Formats, AreKnownByContentWhateverTheName) {
  for (const char* name : kNames) {
    const auto path = folder.put("misnamed.png", written(name, {.pixels = noise(uint8, {4, 5})}));
    EXPECT_EQ(detect_format(path), format_for_name(name)) << name;
    EXPECT_EQ(read_image(path).format, format_for_name(name)) << name;
  }
}

TEST_F(Formats, NamesGiveFormatsInAnyCase) {
  EXPECT_EQ(format_for_name("a/b.JPEG"), FileFormat::jpeg);
  EXPECT_EQ(format_for_name("ct.1.NII.gz"), FileFormat::nifti);
  EXPECT_EQ(format_for_name("a.tar.gz"), std::nullopt);
  EXPECT_EQ(format_for_name("png"), std::nullopt);
  for (const std::string_view name : names_of(FileFormat{})) {
    const auto format = parse_name<FileFormat>(name);
    EXPECT_EQ(format_for_name("a" + std::string(extension_of(format))), format);
  }
}

TEST_F(Formats, TextThatBeginsLikeAnImageIsNone) {
  for (const char* text : {"", "BMW service notes, 2019", "P1 is the top priority", "P3D"}) {
    EXPECT_EQ(detect_format(folder.put("notes", text)), std::nullopt) << text;
  }
}

TEST_F(Formats, OthersGetAdvice) {
  const auto advises = [&](const std::string& content, std::string_view words) {
    return read_fails(content, ErrorKind::unsupported_file, words);
  };
  EXPECT_TRUE(advises(std::string(128, '\0') + "DICM", "dcm2niix"));
  EXPECT_TRUE(advises("GIF89a", "GIF is not read"));
  EXPECT_TRUE(advises(big(4, {24}) + "ftypheic", "HEIC"));
  EXPECT_TRUE(advises(big(4, {24}) + "ftypavif", "AVIF"));
  EXPECT_TRUE(advises("II" + little(2, {42, 16, 0}) + "CR\2", "camera raw"));
  EXPECT_TRUE(advises("hello", "not JPEG, PNG"));
  EXPECT_TRUE(advises("", "empty"));
}

TEST_F(Formats, MissingFilesAndFoldersAreErrors) {
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "absent.png: No such file",
                         [&] { read_image(folder / "absent.png"); }));
  EXPECT_TRUE(fails_with(ErrorKind::file_system, "folder", [&] { detect_format(folder.path()); }));
}

TEST_F(Formats, AFileCutAnywhereIsAnError) {
  constexpr size_t kLongestSignature = 18;
  constexpr size_t kPackedNiftiSignature = 100;
  for (const std::string_view name : kNames) {
    const std::string whole = written(name, {.pixels = noise(uint8, {11, 13})});
    const size_t first = name.ends_with(".gz") ? kPackedNiftiSignature : kLongestSignature;
    for (size_t size = first; size < whole.size(); ++size) {
      ASSERT_TRUE(
          fails_with(ErrorKind::bad_file, "truncated", [&] { read(whole.substr(0, size)); }))
          << name << " cut to " << size << " of " << whole.size();
    }
  }
}

TEST_F(Formats, ThreadsReadAndWriteAtOnce) {
  const Image image{.pixels = noise(uint8, {40, 50})};
  std::vector<uint64_t> expected;
  expected.reserve(kNames.size());
  for (const char* name : kNames) expected.push_back(hash(read(written(name, image)).pixels));

  const auto work = [&] {
    for (size_t index = 0; index < kNames.size(); ++index) {
      write_image(folder / kNames[index], image);
      EXPECT_EQ(hash(read_image(folder / kNames[index]).pixels), expected[index]);
    }
  };
  const std::array threads = {std::jthread(work), std::jthread(work), std::jthread(work)};
}

}  // namespace
}  // namespace twinbit::test
