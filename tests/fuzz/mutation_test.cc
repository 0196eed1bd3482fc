// A short, seeded share of what tools/fuzz.sh does at length.
#include <gtest/gtest.h>

#include "core/random.h"
#include "fuzz/readers.h"
#include "twinbit/error.h"

namespace twinbit::test {
namespace {

std::string mutated(std::string bytes, detail::Random& random) {
  const auto place = static_cast<size_t>(random.between(0, std::ssize(bytes) - 1));
  const auto byte = static_cast<char>(random.next());
  switch (random.between(0, 3)) {
    case 0:
      return bytes.substr(0, place);
    case 1:
      return bytes.erase(place, 1);
    case 2:
      return bytes.insert(place, 1, byte);
    default:
      return bytes.replace(place, 1, 1, byte);
  }
}

class Mutations : public testing::TestWithParam<size_t> {};
INSTANTIATE_TEST_SUITE_P(Of, Mutations, testing::Range(size_t{0}, readers().size()),
                         [](const auto& reader) { return readers()[reader.param].name; });

TEST_P(Mutations, AreReadOrRefusedWithAnError) {
  const Reader& reader = readers()[GetParam()];
  detail::Random random(GetParam());
  int refused = 0;
  for (const std::string& sample : reader.samples()) {
    ASSERT_NO_THROW(reader.use_bytes(sample)) << sample;
    for (int trial = 0; trial < 40; ++trial) {
      try {
        reader.use_bytes(mutated(sample, random));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace twinbit::test
