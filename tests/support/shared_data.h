#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace twinbit::test {

/// A file of the data that lies beside the repository. Tests run in the repository's root.
inline std::filesystem::path shared_data(std::string_view name) {
  return std::filesystem::path("../shared/data") / name;
}

/// The fixture of tests that read that data. Where it is absent they skip, but in CI they fail.
class SharedDataTest : public testing::Test {
 protected:
  void SetUp() override {
    if (is_directory(shared_data(""))) return;
    if (std::getenv("CI") != nullptr) FAIL() << shared_data("") << " is absent, and CI needs it";
    GTEST_SKIP() << shared_data("") << " is absent";
  }
};

}  // namespace twinbit::test
