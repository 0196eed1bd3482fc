#include "cli/timing/sweep.h"

#include <gmock/gmock.h>

#include "twinbit/linalg.h"

namespace twinbit::cli {
namespace {

constexpr SweepEffort kEveryPoint{.slowest_seconds = 1e9};

Rung doubling(int64_t count) {
  return {Array<float>({count}),
          {count},
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            add(where, input, input, output);
          }};
}

/// At one size, only the CPU writes its result.
Rung flawed_doubling(int64_t count) {
  Rung rung = doubling(count);
  rung.run = [run = rung.run](const Placement& where, const AnyView& input, const AnyView& output) {
    if (input.count() != 8 || where.named_device() == Device::cpu()) run(where, input, output);
  };
  return rung;
}

Sweep sweep_on_reference(Rung (*rung)(int64_t), const SweepEffort& effort) {
  return sweep({{"add", "", "floats", {4, 8, 16}, rung}}, {Device::open("reference")}, {}, effort);
}

TEST(Sweep, PutsTheCpuFirstEvenIfItIsNotNamed) {
  const Sweep timed = sweep_on_reference(doubling, kEveryPoint);
  EXPECT_TRUE(timed.same_bits);
  const std::vector<Curve>& curves = timed.panels.at(0).curves;
  ASSERT_EQ(curves.size(), 2);
  EXPECT_EQ(curves[0].device, "cpu");
  EXPECT_EQ(curves[1].points.size(), 3);
}

TEST(Sweep, EndsACurveAtItsFirstSlowPoint) {
  const Sweep timed = sweep_on_reference(doubling, {.slowest_seconds = 0});
  EXPECT_EQ(timed.panels.at(0).curves.at(0).points.size(), 1);
}

TEST(Sweep, NamesThePointWhoseBitsDiffer) {
  testing::internal::CaptureStderr();
  const Sweep timed = sweep_on_reference(flawed_doubling, kEveryPoint);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr("add of 8 floats on reference: the bits differ"));
  EXPECT_FALSE(timed.same_bits);
}

}  // namespace
}  // namespace twinbit::cli
