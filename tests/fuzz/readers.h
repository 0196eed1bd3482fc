// The readers of files, in the one form that libFuzzer and the tests drive.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace twinbit::test {

struct Reader {
  std::string name;
  std::string ending;
  /// Reads the file, and puts what it holds to some use. It may throw nothing but `Error`.
  std::function<void(const std::filesystem::path&)> use;
  /// The bytes of small, sound files.
  std::function<std::vector<std::string>()> samples;

  void use_bytes(std::string_view bytes) const;
};

const std::vector<Reader>& readers();

}  // namespace twinbit::test
