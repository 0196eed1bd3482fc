// The fixture and the builders that the tests of file formats share.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "twinbit/io.h"

namespace twinbit::test {

using Values = std::vector<double>;
using Names = std::vector<std::string>;

AnyArray array_of(Type type, const Shape& shape, const Values& values);
/// Random bytes, the same each time.
AnyArray noise(Type type, const Shape& shape);
Values values_of(const AnyView& view);

/// Whether `view` has this type, shape and values, each within `tolerance`.
testing::AssertionResult holds(const AnyView& view, Type type, const Shape& shape,
                               const Values& values, double tolerance = 0);
testing::AssertionResult same_array(const AnyView& actual, const AnyView& expected);
/// Whether there is exactly one warning, and it holds `words`.
testing::AssertionResult warns_of(const Names& warnings, std::string_view words);

std::string octets(std::initializer_list<int> values);
/// Numbers of `size` bytes each.
std::string little(int size, std::initializer_list<int64_t> values);
std::string big(int size, std::initializer_list<int64_t> values);

/// An EXIF block, with no prefix, that has only an orientation.
std::string exif_block(int orientation);

std::vector<uint8_t> rgb_profile();
std::vector<uint8_t> gray_profile();
/// Under it, any mix of inks is a gray: white with no cyan, and black with full cyan.
std::vector<uint8_t> cyan_is_black_profile();

/// Gives a test a folder, and fails it if anything is printed to standard error.
class FileTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  Image read(std::string_view content, const ReadOptions& options = {}) const;
  /// The content of the file that `image` makes under `name`.
  std::string written(std::string_view name, const Image& image, const WriteOptions& options = {});
  /// Whether reading fails in this way, with a message that names the file.
  testing::AssertionResult read_fails(std::string_view content, ErrorKind kind,
                                      std::string_view words) const;

  TempFolder folder;
  Names warnings;  ///< Of the last `written`.
};

}  // namespace twinbit::test
