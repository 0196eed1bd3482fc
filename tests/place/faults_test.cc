// Each call to a device fails in turn, under each kind of placement.
#include <gmock/gmock.h>

#include <climits>

#include "core/place/roster.h"
#include "place/kernels.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/faulty_device.h"
#include "twinbit/image.h"
#include "twinbit/kernel.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

using Operation = std::function<uint64_t(const Placement&)>;

uint64_t blurred(const Placement& where) {
  return hash(blur(counting<uint8_t>({90, 40, 3}), {.radius = 2}, where));
}

uint64_t multiplied(const Placement& where) {
  return hash(matmul(counting<float>({300, 9}), counting<float>({9, 20}), where));
}

uint64_t bumped(const Placement& where) {
  const Array<int32_t> values = counting<int32_t>({3000});
  launch<kernels::bump>(where, values.shape(), values);
  return hash(values);
}

class Faults : public testing::TestWithParam<ErrorKind> {
 protected:
  /// `calls` of the operation reach the device.
  void fail_each_call(const Operation& operation, int calls,
                      const std::function<Placement(Device, PlacementOptions)>& place) {
    const uint64_t expected = operation(Device::cpu());
    int call = 0;
    for (;; ++call) {
      FaultyProcessor& faulty = FaultyProcessor::make();
      detail::speeds_of(faulty.device());
      std::vector<std::string> warnings;
      const Placement where = place(
          faulty.device(), {.warn = [&](const std::string& text) { warnings.push_back(text); }});
      faulty.fail_at(call, GetParam());
      for (int repeat = 0; repeat < calls; ++repeat) ASSERT_EQ(operation(where), expected) << call;
      if (!faulty.has_failed()) break;
      ASSERT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("faulty"))) << call;
      ASSERT_EQ(faulty.in_use, 0) << call;
    }
    EXPECT_GE(call, 6);
  }
};
INSTANTIATE_TEST_SUITE_P(Of, Faults,
                         testing::Values(ErrorKind::device_fault, ErrorKind::out_of_memory),
                         [](const auto& each) { return each.index == 0 ? "loss" : "memory"; });

TEST_P(Faults, ASplitRedoesTheRanges) {
  for (const Operation& operation :
       {Operation(blurred), Operation(multiplied), Operation(bumped)}) {
    fail_each_call(operation, 2, [](Device faulty, PlacementOptions options) {
      options.shares = {1, 2};
      options.memory_limit = 6000;
      return Placement::split({Device::cpu(), faulty}, std::move(options));
    });
  }
}

TEST_P(Faults, AChoiceFallsBack) {
  for (const Operation& operation : {Operation(blurred), Operation(bumped)}) {
    // The other device is as slow, so that each is tried within a few calls.
    fail_each_call(operation, 5, [](Device faulty, PlacementOptions options) {
      FaultyProcessor& other = FaultyProcessor::make();
      return Placement::fastest_of({faulty, other.device()}, std::move(options));
    });
  }
}

TEST_P(Faults, ANamedDeviceThrows) {
  FaultyProcessor& faulty = FaultyProcessor::make();
  faulty.fail_at(2, GetParam());
  EXPECT_TRUE(fails_with(GetParam(), "told to fail", [&] { blurred(faulty.device()); }));
}

TEST(ALostDevice, ThatHeldTheOnlyCopyIsNamed) {
  FaultyProcessor& faulty = FaultyProcessor::make();
  const AnyArray image = counting<uint8_t>({20, 20}).to(faulty.device());
  const AnyArray result(image.type(), image.shape(), faulty.device());
  faulty.fail_at(0, ErrorKind::device_fault);
  EXPECT_TRUE(fails_with(ErrorKind::device_fault, "faulty was lost, and the only copy",
                         [&] { blur({}, image, result, {.radius = 1}); }));
}

TEST(AFullDevice, LeavesItsOwnArraysToTheCpu) {
  FaultyProcessor& faulty = FaultyProcessor::make();
  const AnyArray image = counting<uint8_t>({20, 20});
  const AnyArray there = image.to(faulty.device());
  const AnyArray result(image.type(), image.shape(), faulty.device());
  int warnings = 0;
  faulty.fail_at(0, ErrorKind::out_of_memory);
  blur(Placement::parse("auto", {.warn = [&](const std::string&) { ++warnings; }}), there, result,
       {.radius = 1});
  EXPECT_EQ(hash(result), hash(blur(image, {.radius = 1})));
  EXPECT_EQ(warnings, 1);
}

TEST(AFullDevice, ThatWasNamedTakesSmallerRanges) {
  FaultyProcessor& faulty = FaultyProcessor::make();
  faulty.capacity = 300'000;
  const Array<int32_t> values = counting<int32_t>({1200, 1000});
  EXPECT_EQ(hash(add(values, values, faulty.device())), hash(add(values, values)));
}

TEST(AFullDevice, ThatNoRangeFitsSaysSo) {
  FaultyProcessor& faulty = FaultyProcessor::make();
  faulty.capacity = 100'000;
  const Array<uint8_t> image = counting<uint8_t>({20, 150'000});
  EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "it is full",
                         [&] { blur(image, {.radius = 1}, faulty.device()); }));
}

TEST(ALostDevice, IsBlamedWhenAnotherFetchesFromIt) {
  for (const Device fetcher : {Device::cpu(), FaultyProcessor::make().device()}) {
    FaultyProcessor& faulty = FaultyProcessor::make();
    detail::speeds_of(faulty.device());
    const AnyArray image = counting<uint8_t>({20, 20}).to(faulty.device());
    const AnyArray result(image.type(), image.shape());
    const Placement where = Placement::split(
        {fetcher, faulty.device()},
        {.shares = {1, 0}, .warn = [](const std::string& text) { ADD_FAILURE() << text; }});
    faulty.fail_at(0, ErrorKind::device_fault);
    EXPECT_TRUE(fails_with(ErrorKind::device_fault, "faulty was lost, and the only copy",
                           [&] { blur(where, image, result, {.radius = 1}); }));
    EXPECT_FALSE(fetcher.processor().is_lost());
    EXPECT_TRUE(faulty.is_lost());
  }
}

TEST(AFullDevice, NeverHasItsArrayChangedTwice) {
  int redone = 0;
  int refused = 0;
  for (int call = 0; call < 12; ++call) {
    FaultyProcessor& faulty = FaultyProcessor::make();
    detail::speeds_of(faulty.device());
    const AnyArray values = counting<int32_t>({3000}).to(faulty.device());
    const Placement where =
        Placement::split({Device::cpu(), faulty.device()},
                         {.shares = {1, 0}, .warn = [&](const std::string&) { ++redone; }});
    faulty.fail_at(call, ErrorKind::out_of_memory);
    try {
      launch<kernels::bump>(where, values.shape(), values);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("while it changed the only copy"));
      ++refused;
      continue;
    }
    faulty.fail_at(INT_MAX, ErrorKind::out_of_memory);
    EXPECT_EQ(hash(values), bumped(Device::cpu())) << call;
  }
  EXPECT_GT(redone, 0);
  EXPECT_GT(refused, 0);
}

TEST(Callbacks, ThatThrowLeaveNothingBehind) {
  struct Thrown {};
  const auto throws = [](const auto&) -> bool { throw Thrown(); };
  for (PlacementOptions options :
       {PlacementOptions{.progress = throws}, PlacementOptions{.explain = throws},
        PlacementOptions{.warn = throws}}) {
    FaultyProcessor& faulty = FaultyProcessor::make();
    detail::speeds_of(faulty.device());
    if (options.warn) faulty.fail_at(3, ErrorKind::out_of_memory);
    options.shares = {1, 1};
    options.memory_limit = 6000;
    EXPECT_THROW(blurred(Placement::split({Device::cpu(), faulty.device()}, options)), Thrown);
    EXPECT_EQ(faulty.in_use, 0);
    EXPECT_EQ(blurred(faulty.device()), blurred(Device::cpu()));
  }
}

}  // namespace
}  // namespace twinbit::test
