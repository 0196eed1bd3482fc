#include <gmock/gmock.h>

#include "support/devices.h"
#include "twinbit/verify.h"
#include "verify/check.h"

namespace twinbit::test {
namespace {

class Proof : public DeviceTest {};
TWINBIT_TEST_ON(Proof, "cpu", "cuda", "vulkan");

TEST_P(Proof, EveryPathEqualsItsDefinition) {
  const std::vector<Device> all = devices_to_verify();
  std::vector<Device> devices;
  std::ranges::copy_if(all, std::back_inserter(devices),
                       [&](const Device& each) { return each.backend() == device().backend(); });
  const std::vector<Verdict> verdicts = verify(devices, {.seed = 7});
  ASSERT_FALSE(verdicts.empty());
  for (const Verdict& verdict : verdicts) {
    EXPECT_GE(verdict.cases, 100);
    EXPECT_THAT(verdict.failures, testing::IsEmpty()) << verdict.device;
  }
}

TEST(PinnedHashes, AreTheDefinitionsOwn) {
  for (const detail::Case& subject : detail::pinned_cases())
    EXPECT_EQ(detail::CaseCheck(subject, 0).failure_on(Device::open("reference")), "");
}

}  // namespace
}  // namespace twinbit::test
