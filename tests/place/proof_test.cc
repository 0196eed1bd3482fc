// Every operation equals its definition under each kind of placement.
#include <gmock/gmock.h>

#include <set>

#include "core/place/roster.h"
#include "support/devices.h"
#include "support/faulty_device.h"
#include "verify/check.h"

namespace twinbit::test {
namespace {

using detail::CaseCheck;

void for_each_case(const std::function<void(const CaseCheck&, const std::string&)>& visit) {
  constexpr int kRandomCases = 3;
  detail::Random random(11);
  for (const detail::Case& subject : detail::drawn_cases(random, kRandomCases))
    visit(CaseCheck(subject, random.next()), subject.operation);
}

FaultyProcessor& roomy_device() {
  FaultyProcessor& faulty = FaultyProcessor::make();
  faulty.capacity = INT64_MAX;
  detail::speeds_of(faulty.device());
  return faulty;
}

void expect_right_when_shared_with(Device other) {
  const Device cpu = Device::cpu();
  std::set<std::string> operations;
  std::set<std::string> shared;
  for_each_case([&](const CaseCheck& check, const std::string& operation) {
    operations.insert(operation);
    const auto explain = [&](const Choice& choice) {
      if (choice.shares.size() == 2) shared.insert(operation);
    };
    const Placement pinned = Placement::split({cpu, other}, {.shares = {2, 1}, .explain = explain});
    EXPECT_EQ(check.failure_under(pinned, cpu), "");
    EXPECT_EQ(check.failure_under(pinned, other), "");
    EXPECT_EQ(check.failure_under(Placement::split({other, cpu}), cpu), "");
  });
  // Skinning scatters its vertices, so it is one range. So is a sum that is short or has gaps, and
  // a field, in which any cell may bear on any other. A fleet takes a device, not a placement.
  shared.insert({"paths", "ships", "skin", "sum"});
  EXPECT_EQ(shared, operations);
}

TEST(ProofUnder, ASplitWithOtherMemory) {
  expect_right_when_shared_with(roomy_device().device());
}

class ProofUnderASplit : public DeviceTest {};
TWINBIT_TEST_ON(ProofUnderASplit, "cuda", "vulkan");

TEST_P(ProofUnderASplit, WithAGpu) {
  expect_right_when_shared_with(device());
}

TEST(ProofUnder, AChoiceWithArraysOnEitherSide) {
  const Device other = roomy_device().device();
  for_each_case([&](const CaseCheck& check, const std::string&) {
    for (const Device holder : {Device::cpu(), other}) {
      EXPECT_EQ(check.failure_under({}, holder), "");
      EXPECT_EQ(check.failure_under(Placement::fastest_of({other, Device::cpu()}), holder), "");
    }
  });
}

TEST(ProofUnder, ASmallMemoryLimit) {
  constexpr int64_t kLimit = 5000;
  const Device other = roomy_device().device();
  int cut = 0;
  int refused = 0;
  const auto explain = [&](const Choice& choice) { cut += choice.ranges > 1 ? 1 : 0; };
  for_each_case([&](const CaseCheck& check, const std::string&) {
    const std::string failure =
        check.failure_under({other, {.memory_limit = kLimit, .explain = explain}}, Device::cpu());
    if (failure.empty()) return;
    ++refused;
    EXPECT_THAT(failure, testing::EndsWith("raise the memory limit"));
    const Placement with_cpu =
        Placement::split({other, Device::cpu()}, {.memory_limit = kLimit, .shares = {1, 0}});
    EXPECT_EQ(check.failure_under(with_cpu, Device::cpu()), "");
  });
  EXPECT_GT(cut, 50);
  EXPECT_GT(refused, 0);
}

TEST(ProofUnder, ADeviceThatFails) {
  detail::Random random(5);
  int failures = 0;
  FaultyProcessor* faulty = &roomy_device();
  for_each_case([&](const CaseCheck& check, const std::string& operation) {
    int warnings = 0;
    const Placement where =
        Placement::split({Device::cpu(), faulty->device()},
                         {.shares = {1, 3}, .warn = [&](const std::string&) { ++warnings; }});
    faulty->fail_at(static_cast<int>(random.between(0, 20)),
                    random.one_in(4) ? ErrorKind::device_fault : ErrorKind::out_of_memory);
    EXPECT_EQ(check.failure_under(where, Device::cpu()), "");
    EXPECT_EQ(warnings, faulty->has_failed() ? 1 : 0) << operation;
    failures += warnings;
    if (faulty->is_lost()) faulty = &roomy_device();
  });
  EXPECT_GT(failures, 50);
}

}  // namespace
}  // namespace twinbit::test
