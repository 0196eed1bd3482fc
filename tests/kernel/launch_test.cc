#include <gmock/gmock.h>

#include <numeric>

#include "kernels.h"
#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/kernel.h"

namespace twinbit::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class Launch : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(Launch);
class LaunchUnchecked : public DeviceTest {};
TWINBIT_TEST_ON(LaunchUnchecked, "cpu", "cuda", "vulkan");

TEST_P(Launch, TouchesOnlyTheGridsCells) {
  const Array<float> out = filled<float>({5}, -1);
  launch<kernels::scale>(device(), {3}, counting<float>({4}), 1.5f, out);
  EXPECT_THAT(values_of<float>(out), ElementsAre(0, 1.5, 3, -1, -1));
  launch<kernels::scale>(device(), {0}, Array<float>({0}), 9.f, out);
  EXPECT_EQ(out(1), 1.5f);
}

TEST_P(Launch, KeepsWhatNoCellWrites) {
  const Array<int32_t> out = filled<int32_t>({5}, 9);
  launch<kernels::mark_odd>(device(), {5}, out);
  EXPECT_THAT(values_of<int32_t>(out), ElementsAre(9, -1, 9, -3, 9));
}

TEST_P(Launch, ClipsStoresOnRequest) {
  const AnyArray out = filled<int32_t>({5}, 9).to(device());
  launch<kernels::mark_clipped>(device(), {40}, out.slice(0, 1, 4));
  EXPECT_THAT(values_of<int32_t>(out), ElementsAre(9, 2, 3, 4, 9));
}

TEST_P(Launch, ClampsItsOwnCellToAnArraySmallerThanTheGrid) {
  for (const Placement& where : {Placement(device()), detail::in_random_ranges(device(), 1)}) {
    const Array<int32_t> out = filled<int32_t>({40}, -1);
    launch<kernels::pad>(where, {40}, array_of<int32_t>({2}, {7, 8}), out);
    EXPECT_EQ(out(0), 7);
    EXPECT_THAT(values_of<int32_t>(out.slice(0, 1, 40)), Each(8));
  }
}

TEST_P(Launch, SnapsTinyFloatsAndNegativeZero) {
  const Array<float> out({5});
  launch<kernels::scale>(device(), {5},
                         array_of<float>({5}, {1e-42f, 0, 0x1p-64f, 0x1p-63f, 0x1.fffffep-64f}),
                         -0.5f, out);
  EXPECT_FALSE(compare(out, array_of<float>({5}, {0, 0, 0, -0x1p-64f, 0})));
}

TEST_P(Launch, RunsInOrderOnAStream) {
  const Stream stream(device());
  const AnyArray ones = filled<float>({1000}, 1).to(device());
  const AnyArray totals = filled<float>({1000}, 0).to(device());
  for (int round = 0; round < 50; ++round)
    launch<kernels::accumulate>(stream, {1000}, ones, totals);
  stream.wait();
  EXPECT_THAT(values_of<float>(totals), Each(50));
}

TEST_P(Launch, TakesAnyStrides) {
  const Array<float> out = filled<float>({6}, -1);
  launch<kernels::accumulate>(device(), {3}, counting<float>({3}).flip(0), out.slice(0, 1, 6, 2));
  EXPECT_THAT(values_of<float>(out), ElementsAre(-1, 1, -1, 0, -1, -1));
}

TEST_P(Launch, TakesAnEmptyArray) {
  const Array<float> out({2});
  launch<kernels::add_all>(device(), {2}, Array<float>({0}), out);
  EXPECT_THAT(values_of<float>(out), Each(0.5f));
}

TEST_P(Launch, TakesStructs) {
  const AnyArray particles =
      pack<kernels::Particle>({{{1.f, 2.f, 3.f}, 4}, {{1.f, 2.f, 3.f}, 0, false}});
  ASSERT_EQ(particles.shape(), Shape({2, 7}));
  kernels::Step step{{0.5f, 0.f, -1.f}, 5, true};
  for (int index = 0; index < 40; ++index) step.spare[index] = index;
  launch<kernels::drift>(device(), {2}, step, particles);
  const std::vector<kernels::Particle> after = unpack<kernels::Particle>(particles);
  ASSERT_EQ(after.size(), 2);
  EXPECT_EQ(after[0].place.x.value(), 1.5f);
  EXPECT_EQ(after[0].place.z.value(), 2.f);
  EXPECT_EQ(after[0].age.value(), 5);
  EXPECT_FALSE(after[0].is_alive.value());
  EXPECT_EQ(after[0].weights[1].value(), 780.f);
  EXPECT_EQ(after[1].place.x.value(), 1.f);
}

TEST_P(Launch, LoopsOverPhasesOnAGroupsSum) {
  const Array<int32_t> values = filled<int32_t>({80}, 1);
  values(79) = 61;
  const Array<int32_t> out({80});
  launch<kernels::double_until>(device(), {80}, values, 700, out);
  EXPECT_EQ(out(0), 32);  // 40 x 32 is the first past 700.
  EXPECT_EQ(out(40), 8);  // 100 x 8.
  EXPECT_EQ(out(79), 488);
}

TEST_P(Launch, MakesSignedAtomics) {
  Array<int32_t> values({100'001});
  std::iota(values.data(), values.data() + values.count(), -50'003);
  const Array<int32_t> out = filled<int32_t>({3}, 0);
  launch<kernels::extremes>(device(), values.shape(), values, out);
  EXPECT_THAT(values_of<int32_t>(out), ElementsAre(-50'003, 49'997, -300'003));
}

TEST_P(LaunchUnchecked, CoversGridsPastTheHardwaresLimits) {
  const auto expect_numbered = [&](const auto& launcher, const Shape& grid) {
    const Array<int32_t> out(grid, device());
    launcher(device(), grid, out);
    const Array<int32_t> expected(grid);
    std::iota(expected.data(), expected.data() + expected.count(), 0);
    EXPECT_FALSE(compare(out, expected)) << to_string(grid);
  };
  expect_numbered(launch<kernels::number_cells>, {65'537, 1, 1});
  expect_numbered(launch<kernels::number_groups>, {131'075, 1, 1});
  expect_numbered(launch<kernels::number_groups>, {1, 65'537, 1});
  expect_numbered(launch<kernels::number_groups>, {1, 1, 196'610});
  expect_numbered(launch<kernels::number_cells>, {1, 65'536 * 128 + 1, 1});
}

TEST_P(LaunchUnchecked, KeepsAFaultyKernelInBounds) {
  const Array<int32_t> indices = array_of<int32_t>({4}, {INT32_MIN, -1, 3, INT32_MAX});
  const Array<int32_t> out = filled<int32_t>({4}, -1).to(device());
  launch<kernels::put>(device(), {4}, indices, out.slice(0, 1, 4));
  EXPECT_THAT(values_of<int32_t>(out), Each(-1));
  launch<kernels::look_up>(device(), {4}, indices, array_of<int32_t>({3}, {7, 8, 9}), out);
  EXPECT_THAT(values_of<int32_t>(out), ElementsAre(7, 7, 9, 9));
  EXPECT_NO_THROW(launch<kernels::look_up>(device(), {4}, indices, Array<int32_t>({0}), out));
}

TEST_P(LaunchUnchecked, NeverReturnsTheResultOfALoopThatWasCutShort) {
  for (const auto& [outer, inner] :
       {std::pair{1, 50'000}, {200, 200}, {1, 70'000}, {300, 300}, {30'000, 1}}) {
    const Array<uint32_t> out({9});
    try {
      launch<kernels::count_trips>(device(), {9}, outer, inner, out);
    } catch (const Error& error) {
      EXPECT_TRUE(device().is_emulated() && outer * (inner + 2) > 60'000) << error.what();
      EXPECT_THAT(error.what(), testing::HasSubstr("loop trips"));
      continue;
    }
    uint32_t state = 1;
    for (int trip = 0; trip < outer * inner; ++trip) state = state * 3 + 1;
    EXPECT_EQ(out(4), state) << outer << " x " << inner;
  }
}

// A few columns of a huge array, most of whose pages are never touched.
TEST_P(LaunchUnchecked, ReachesPast31Bits) {
  if (device().is_emulated()) GTEST_SKIP() << "lavapipe's arrays end at 2 GiB";
  const AnyView out = Array<uint8_t>({300, 10'000'000}, device()).slice(1, 0, 70);
  launch<kernels::mark_diagonals>(device(), out.shape(), out);
  EXPECT_EQ(values_of<uint8_t>(out.select(0, 299)).back(), (299 + 69) % 251);
}

TEST(LaunchErrors, NameTheKernelAndTheArgument) {
  const Array<float> four = counting<float>({4});
  const Array<float> out({4});
  const auto scale = [&](const Shape& grid, const AnyView& in, const AnyView& to) {
    return [=] { launch<kernels::scale>({}, grid, in, 2.f, to); };
  };
  EXPECT_TRUE(is_refused("scale: the grid is (2, 2), but the kernel's has 1 axis",
                         scale({2, 2}, four, out)));
  EXPECT_TRUE(is_refused("an axis has 0 to", scale({-1}, four, out)));
  EXPECT_TRUE(is_refused("an axis has 0 to", scale({int64_t{1} << 31}, four, out)));
  EXPECT_TRUE(is_refused("values is (4), but each cell of the grid (5) touches",
                         scale({5}, four, Array<float>({5}))));
  EXPECT_TRUE(is_refused("values is (2, 2), but the kernel gives it 1 index",
                         scale({2}, four.reshape({2, 2}), out)));
  EXPECT_TRUE(fails_with(ErrorKind::wrong_type, "values is float64, but must be float32",
                         scale({4}, Array<double>({4}), out)));
  EXPECT_TRUE(is_refused("out is written, and overlaps values", scale({4}, four, four)));
  const AnyView read_only = View<float>::adopt(static_cast<const float*>(out.data()), {4});
  EXPECT_TRUE(is_refused("scale", scale({4}, four, read_only)));
  EXPECT_TRUE(is_refused("its last axis must hold an element's 7 fields",
                         [&] { launch<kernels::drift>({}, {1}, {}, four.reshape({1, 4})); }));
  EXPECT_TRUE(is_refused("does not fit in the 32 bits of an Int", [&] {
    launch<kernels::count_trips>({}, {1}, int64_t{1} << 40, 1, Array<uint32_t>({1}));
  }));
}

}  // namespace
}  // namespace twinbit::test
