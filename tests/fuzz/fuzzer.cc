// The libFuzzer target. `--reader=NAME` picks the reader, and `--samples=FOLDER` adds its samples
// to a corpus. With no reader, it lists them.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <span>

#include "fuzz/readers.h"
#include "twinbit/error.h"

namespace {

using twinbit::test::Reader;

const Reader* reader = nullptr;

std::string_view value_of(std::string_view option, std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word.starts_with(option)) return word.substr(option.size());
  }
  return {};
}

}  // namespace

// NOLINTBEGIN: the sanitizer and libFuzzer fix these names and types.

// A small file may rightly unpack to much. Refusing that tries the handling of a full memory too.
extern "C" const char* __asan_default_options() {
  return "allocator_may_return_null=1:max_allocation_size_mb=64";
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::span words(*arguments, *count);
  const std::vector<Reader>& all = twinbit::test::readers();
  const std::string_view name = value_of("--reader=", words);
  const auto found = std::ranges::find(all, name, &Reader::name);
  if (found == all.end()) {
    if (*count > 1) fmt::print(stderr, "there is no reader '{}'. These are the readers:\n", name);
    for (const Reader& each : all) fmt::print(*count > 1 ? stderr : stdout, "{}\n", each.name);
    std::exit(*count == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  reader = &*found;
  if (const std::filesystem::path folder = value_of("--samples=", words); !folder.empty()) {
    for (int number = 0; const std::string& sample : reader->samples())
      std::ofstream(folder / fmt::format("sample-{}", number++), std::ios::binary) << sample;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t count) {
  try {
    reader->use_bytes({reinterpret_cast<const char*>(bytes), count});
  } catch (const twinbit::Error&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
// NOLINTEND
